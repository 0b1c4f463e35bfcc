/** Checks one boundary by itself, to see what it would break. */
import type { Diagnostic } from '../../diagnostics/index.ts'
import { type Boundary, findFaultsOfBoundary } from '../../model/index.ts'
import { parseFile } from '../../syntax/index.ts'
import type { Universe } from './atoms.ts'
import { analyzeBoundaries } from './index.ts'

const DRAFT_FILE = '(draft)'
const OPENING = 'boundary draft { """A draft.""" '

/** Its breaches, gaps and own faults, with no exception taken out. */
export function findBreachesOf(universe: Universe, boundary: Boundary): Diagnostic[] {
  // An exception finds its boundary by this key, and none can spell it.
  const boundaries = new Map([['', boundary]])
  const { clauses, findings } = analyzeBoundaries({
    ...universe,
    model: { ...universe.model, boundaries },
  })
  const own = new Set(clauses.flatMap((clause) => clause.findings))
  const { source } = boundary
  return findings
    .filter((finding) => {
      const { severity, file } = finding.diagnostic
      return own.has(finding) || severity === 'gap' || file === source.file
    })
    .map(({ diagnostic }) => diagnostic)
}

/** Either what is wrong with the clause, or what the code does against it. */
export type Trial =
  | { readonly faults: readonly Diagnostic[] }
  | { readonly breaches: readonly Diagnostic[] }

/** `clause` may name the parts of the universe's model, which must be valid. */
export function tryClause(universe: Universe, clause: string): Trial {
  const text = `${OPENING}${clause.trim().replace(/;?$/, ';')}\n}`
  const { source, rules, diagnostics } = parseFile(DRAFT_FILE, text)
  const node = rules?.[0]
  if (diagnostics.length > 0 || node?.kind !== 'boundary') return { faults: diagnostics }

  const boundary = { name: node.name.text, source, node }
  const misnamed = findFaultsOfBoundary(universe.model, boundary)
  if (misnamed.length > 0) return { faults: misnamed }

  const found = findBreachesOf(universe, boundary)
  const faults = found.filter(({ file }) => file === DRAFT_FILE)
  if (faults.length > 0) return { faults }
  const inCode = (one: Diagnostic): Diagnostic => ({
    ...one,
    related: one.related?.filter(({ file }) => file !== DRAFT_FILE),
  })
  return { breaches: found.map(inCode) }
}
