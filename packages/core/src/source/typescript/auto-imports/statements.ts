/** The import statement that a build adds for an auto-imported name. */
import { dirname, relative } from 'pathe'
import { type Excerpt, type Part, spelled } from '../generated-code.ts'
import type { AutoImport } from '../surroundings.ts'

/** With its quotes. */
export function specifierOf(file: string, { from, isPath }: AutoImport): string {
  if (!isPath) return JSON.stringify(from)
  // The root may lie anywhere, so it is given as many folders as the path climbs.
  const root = '/_'.repeat(from.split('../').length)
  const path = relative(dirname(`${root}/${file}`), `${root}/${from}`)
  return JSON.stringify(path.startsWith('../') ? path : `./${path}`)
}

/** The import has the place of `local`, where the name is first used. */
export function importOf(file: string, local: Excerpt, entry: AutoImport, isType = false): Part[] {
  const { imported } = entry
  const clause =
    imported === '*' ? ['* as ', local] : [`{ ${JSON.stringify(imported)} as `, local, ' }']
  // A site leaves out the quotes.
  const quoted = specifierOf(file, entry)
  const edge = (at: number): Excerpt => ({ text: '"', start: at, end: at })
  const specifier = [edge(local.start), spelled(quoted.slice(1, -1), local), edge(local.end)]
  return [isType ? 'import type ' : 'import ', ...clause, ' from ', ...specifier, ';']
}
