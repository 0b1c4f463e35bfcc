/** Finds the operations of the model that a caller means. */
import { UsageError } from '../../diagnostics/index.ts'
import { ancestorsOf, type Definition, definitionsAround } from '../../graph/index.ts'
import { isOperation, type Model, type Operation } from '../../model/index.ts'
import { type Checks, type QueryContext, requireModel } from '../context.ts'
import { findFile, insideRoot } from './files.ts'
import { nearestNames, suggest } from './nearest.ts'
import { parsePosition, splitName, symbolsNamed } from './symbols.ts'

/** Takes an id or its end, the name of an anchored symbol, or `FILE:LINE`. Gives at least one. */
export function findOperations(context: QueryContext, text: string): Operation[] {
  const checks = requireModel(context)
  if (checks.boundaries && checks.model.operations.length === 0) {
    const help = 'for boundaries, ask `get_boundaries` or `can_use`'
    throw new UsageError('the model has boundaries, and no operations', help)
  }
  const position = parsePosition(text)
  if (position) return operationsAt(context, position)

  const named = operationsNamed(checks.model, text)
  if (named.length > 0) return named
  const anchored = symbolsNamed(context.graph, text).flatMap((one) => operationsOf(checks, one))
  if (anchored.length > 0) return [...new Set(anchored)]
  throw unknownOperation(checks.model, text)
}

export function findOneOperation(context: QueryContext, text: string): Operation {
  const operations = findOperations(context, text)
  if (operations.length === 1) return operations[0]
  const ids = operations.map(({ id }) => id)
  throw new UsageError(`\`${text}\` may mean ${ids.length} operations`, suggest(ids, ''))
}

/** What the symbol is anchored to, or else the nearest symbol around it. */
export function operationsOf({ code }: Checks, definition: Definition): Operation[] {
  for (const { symbol } of [definition, ...ancestorsOf(definition)]) {
    const units = code?.correspondence.anchorsAt(symbol).map(({ unit }) => unit) ?? []
    if (units.some(isOperation)) return units.filter(isOperation)
  }
  return []
}

/** `Child::method` also finds a method that `Child` inherits. */
function operationsNamed(model: Model, text: string): Operation[] {
  const path = text.replace(/^\$|^crate::|\(\)$/g, '').replaceAll('.', '::')
  const at = path.lastIndexOf('::')
  if (at < 0) return model.operations.filter(({ name }) => name === path)

  const owners = model.classes.filter(({ id }) => `::${id}`.endsWith(`::${path.slice(0, at)}`))
  const exact = owners.filter(({ id }) => id === path.slice(0, at))
  const methods = (exact.length > 0 ? exact : owners).flatMap(
    (owner) => model.methodOf(owner, path.slice(at + 2)) ?? [],
  )
  return [...new Set(methods)]
}

function operationsAt(
  context: QueryContext,
  { path, line }: { path: string; line: number },
): Operation[] {
  const checks = requireModel(context)
  const source = checks.model.sources.get(insideRoot(context, path))
  const found = source
    ? checks.model.operations.filter(({ module, node }) => {
        if (module.source !== source) return false
        const place = source.place(node)
        return place.line <= line && line <= place.endLine
      })
    : definitionsAround(findFile(context, path).facts, line)
        .slice(0, 1)
        .flatMap((definition) => operationsOf(checks, definition))
  if (found.length > 0) return found

  const help = 'a helper is bound by the contracts of its anchored callers: see `trace_callers`'
  throw new UsageError(`no operation stands at \`${path}:${line}\``, source ? undefined : help)
}

function unknownOperation({ operations }: Model, text: string): UsageError {
  const { owner, name } = splitName(text)
  const names = operations.map((one) => one.name)
  const near = nearestNames(name, names).flatMap((each) =>
    operations.filter((one) => one.name === each),
  )
  const siblings = operations.filter((one) => one.owner.name === (owner ?? name))
  const ids = [...near.filter((one) => siblings.includes(one)), ...near, ...siblings].map(
    ({ id }) => id,
  )
  const otherwise = 'name one as `Class::method`, by its whole id, or as `FILE:LINE`'
  return new UsageError(`there is no operation \`${text}\``, suggest(ids, otherwise))
}
