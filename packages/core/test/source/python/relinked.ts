import { expect } from 'vitest'
import { factsOf, linkerFor } from './support.ts'

/** Checks each state against a new linker, and gives for each edit the files linked again. */
export function relinkedBy(
  texts: Record<string, string>,
  edits: Record<string, string>[],
): string[][] {
  const files = Object.keys(texts).sort()
  const link = linkerFor(files)
  let facts = files.map((file) => factsOf(texts[file], file))
  let links = link(facts)

  return edits.map((edit) => {
    const [before, textBefore] = [links, JSON.stringify(links)]
    facts = files.map((file, at) => (file in edit ? factsOf(edit[file], file) : facts[at]))
    links = link(facts)

    expect(links).toEqual(linkerFor(files)(facts))
    expect(JSON.stringify(before), 'earlier links stay as they were').toBe(textBefore)
    return files.filter((_, at) => links[at] !== before[at])
  })
}
