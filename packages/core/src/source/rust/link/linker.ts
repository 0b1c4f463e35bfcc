import type { FileFacts } from '../../facts.ts'
import type { Linker, Workspace } from '../../language.ts'
import type { FileLinks } from '../../links.ts'
import type { RustDetail } from '../detail.ts'
import { readPackages } from './cargo.ts'
import { linkFile } from './file-links.ts'
import { createProgram } from './program.ts'
import type { Program } from './program.ts'

type Files = readonly FileFacts<RustDetail>[]

/** After an edit that changes no declaration, only the edited files are linked again. */
export function createLinker(workspace: Workspace): Linker<RustDetail> {
  const packages = readPackages(workspace)
  let last: { files: Files; program: Program; links: FileLinks[] } | undefined

  return (files) => {
    const kept = last && haveSameOutlines(last.files, files) ? last : undefined
    const program = kept?.program ?? createProgram(files, packages)
    const links = files.map((facts, at) =>
      kept?.files[at] === facts ? kept.links[at] : linkFile(program, program.units[at], facts),
    )
    last = { files: [...files], program, links }
    return links
  }
}

function haveSameOutlines(before: Files, after: Files): boolean {
  return (
    before.length === after.length &&
    after.every(
      (facts, at) => facts === before[at] || outlineText(facts) === outlineText(before[at]),
    )
  )
}

function outlineText({ file, detail }: FileFacts<RustDetail>): string {
  return JSON.stringify([file, detail.outline])
}
