/** The import statement that a build adds for an auto-imported name. */
import { dirname, relative } from 'pathe'
import { type Excerpt, type Part, quoted } from '../generated-code.ts'
import type { AutoImport } from '../surroundings.ts'

/** The specifier by which `file` would import it, as a string in the place `at`. */
export function specifierAt(file: string, { from, isPath }: AutoImport, at: Excerpt): Part[] {
  if (!isPath) return quoted(from, at)
  // The root may lie anywhere, so it is given as many folders as the path climbs.
  const root = '/_'.repeat(from.split('../').length)
  const path = relative(dirname(`${root}/${file}`), `${root}/${from}`)
  return quoted(path.startsWith('../') ? path : `./${path}`, at)
}

/** The import has the place of `local`, where the name is first used. */
export function importOf(file: string, local: Excerpt, entry: AutoImport, isType = false): Part[] {
  const { imported } = entry
  const clause =
    imported === '*' ? ['* as ', local] : [`{ ${JSON.stringify(imported)} as `, local, ' }']
  const source = specifierAt(file, entry, local)
  return [isType ? 'import type ' : 'import ', ...clause, ' from ', ...source, ';']
}
