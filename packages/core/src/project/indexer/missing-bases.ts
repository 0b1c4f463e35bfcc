/** Without its base, a tsconfig gives no `paths` at all. A framework may have yet to generate it. */
import { dirname } from 'pathe'
import type { ProjectFault } from '../../source/index.ts'
import { LineMap } from '../../source/shared/index.ts'
import { childOf, parentOf, pathWithin, reachable } from '../../util/index.ts'
import { candidates, linkedConfigs, manifestsOf } from './resolver-inputs.ts'
import type { Layout } from './sources.ts'

const APPLIES_TO_ITS_FOLDER = /(?:^|\/)[jt]sconfig\.json$/

export async function findMissingBases(
  root: string,
  { tree, configs }: Layout,
): Promise<ProjectFault[]> {
  const isThere = (path: string): boolean => configs.get(path) !== undefined
  const linksOf = (path: string): string[] => linkedConfigs(configs.get(path)!.text)
  const found = (path: string, specifier: string): string[] =>
    candidates(dirname(path), specifier).filter(isThere).slice(0, 1)
  const isOwn = (path: string): boolean =>
    isThere(path) && !/(?:^|\/)node_modules\//.test(pathWithin(root, path) ?? 'node_modules/')

  const faults: ProjectFault[] = []
  for (const start of tree.files.filter((file) => APPLIES_TO_ITS_FOLDER.test(file))) {
    const chain = reachable([childOf(root, start)].filter(isOwn), (path) =>
      linksOf(path)
        .flatMap((specifier) => found(path, specifier))
        .filter(isOwn),
    )
    for (const path of chain) {
      // A package's `exports` may lead to a config of any name.
      const missing = linksOf(path).filter(
        (one) => found(path, one).length === 0 && !manifestsOf(dirname(path), one).some(isThere),
      )
      const { text } = configs.get(path)!
      const bases = missing.length > 0 ? await basesIn(text) : []
      const base = missing.find((one) => bases.includes(one))
      if (base === undefined) continue

      const offset = text.indexOf(`"${base}"`)
      const { line, column } = new LineMap(text).span(offset, offset)
      const message = `Its base \`${base}\` is missing. Install or generate it first.`
      faults.push({
        file: pathWithin(root, path)!,
        message,
        line,
        column,
        affects: parentOf(start),
      })
    }
  }
  return faults
}

/** Unlike `linkedConfigs`, it passes over comments. */
async function basesIn(text: string): Promise<unknown[]> {
  const { parse } = await import('jsonc-parser')
  try {
    return [parse(text)?.extends].flat()
  } catch {
    // A file that cannot be parsed is reported as such.
    return []
  }
}
