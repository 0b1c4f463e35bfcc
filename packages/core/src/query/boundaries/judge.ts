/** What the checker would say of an edit. The baseline has no say: it excuses nothing new. */
import {
  type BoundaryAnalysis,
  type CheckedClause,
  fileOf,
  findBreachThrough,
  findUndeclaredImports,
  levelOf,
  type Link,
} from '../../check/index.ts'
import type { Diagnostic, Finding } from '../../diagnostics/index.ts'
import type { Definition } from '../../graph/index.ts'
import { NO_SYMBOL } from '../../source/index.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { analyzeEdit, applyEdit, type Edit, NEW_LINE } from './edit.ts'
import { editToUse } from './uses.ts'

/** One breach for each clause, and the gaps that keep the checker from knowing. */
export function judgeEdit(context: QueryContext, edit: Edit): Diagnostic[] {
  const { boundaries, model, crateOf, settings } = requireModel(context)
  const crossings =
    model.crates.size > 1
      ? findUndeclaredImports(applyEdit(context.graph, edit), crateOf, settings.crates)
      : []
  return [
    ...(boundaries ? judgeByBoundaries(boundaries, edit) : []),
    ...crossings.filter(isAtEdit).map(({ diagnostic }) => diagnostic),
  ].filter(({ code }) => levelOf(code, settings.rules) !== 'off')
}

/** What it would say if one function were to call another, with the import that this takes. */
export function judgeNewCall(
  context: QueryContext,
  caller: Definition,
  callee: Definition,
): Diagnostic[] {
  if (caller.facts.language !== callee.facts.language) return []
  const edit =
    callee.index === NO_SYMBOL
      ? editToUse(context.graph, caller, { kind: 'file', file: callee.file }, { how: 'import' })
      : editToUse(context.graph, caller, { kind: 'function', definition: callee }, { how: 'call' })
  return judgeEdit(context, edit)
}

const isAtEdit = ({ diagnostic }: Finding): boolean => diagnostic.line === NEW_LINE

export const keyOf = ({ file, line, column, message }: Diagnostic): string =>
  `${file}:${line}:${column} ${message}`

function judgeByBoundaries(before: BoundaryAnalysis, edit: Edit): Diagnostic[] {
  const after = analyzeEdit(before, edit)
  const known = new Set(before.findings.map(({ diagnostic }) => keyOf(diagnostic)))
  const isNew = ({ diagnostic }: Finding): boolean => !known.has(keyOf(diagnostic))
  const isAdded = ({ from, site }: Link): boolean =>
    site.line === NEW_LINE && fileOf(from) === edit.file

  function judgeClause({ clause, flows, findings }: CheckedClause): Diagnostic[] {
    const fault = findings.find(({ diagnostic }) => diagnostic.code === 'boundaries.invalid')
    // A clause that is at fault is not checked, so nothing is known of what it would say.
    if (fault) return [{ ...fault.diagnostic, severity: isNew(fault) ? 'error' : 'gap' }]

    const breaches = flows
      ? flows.flatMap((flow) => findBreachThrough(clause, flow, isAdded) ?? [])
      : findings.filter(clause.node.kind === 'acyclic' ? isAtEdit : isNew)
    const best = breaches.find(({ diagnostic }) => diagnostic.severity === 'error') ?? breaches[0]
    return best ? [best.diagnostic] : []
  }

  const ofClauses = new Set(after.clauses.flatMap(({ findings }) => findings))
  const gaps = after.findings.filter(
    (one) => one.diagnostic.severity === 'gap' && !ofClauses.has(one) && isNew(one),
  )
  return [...after.clauses.flatMap(judgeClause), ...gaps.map(({ diagnostic }) => diagnostic)]
}
