/** What the tools that read the model share. */
import { type CallClause, type Operation, placeOfClause } from '../../model/index.ts'
import type { QueryContext } from '../context.ts'
import { text } from './parameters.ts'

export interface Place {
  file: string
  line: number
}

/** A caller's prohibition, which binds everything that the caller may reach. */
export interface Restriction extends Place {
  targets: readonly string[]
  declaredBy: string
  /** The permitted calls from the caller that it binds to the operation. */
  path: string[]
}

export const operationParameter = text(
  'An operation: `Class::method`, its whole id, or `FILE:LINE` in the source or the model.',
)

export function describeRestriction(
  context: QueryContext,
  clause: CallClause,
  path: string[],
): Restriction {
  const { targets, declaredBy } = clause
  return {
    targets: targets.ids,
    declaredBy: declaredBy.id,
    ...shownPlace(context, placeOfClause(clause)),
    path,
  }
}

export function placeOfOperation(context: QueryContext, { module, node }: Operation): Place {
  return shownPlace(context, module.source.place(node.name))
}

export function shownPlace({ showPath }: QueryContext, { file, line }: Place): Place {
  return { file: showPath(file), line }
}
