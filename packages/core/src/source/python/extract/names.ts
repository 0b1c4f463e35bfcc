import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { TermId } from '../detail.ts'
import { BUILTINS } from '../standard-names.ts'
import type { FileReader } from './file-reader.ts'
import { findLocal, type Scope, type Variable } from './scope.ts'

/**
 * The term for a name that is read. A function's names are only known at its end, so this gives
 * a placeholder that `settleNames` fills in.
 */
export function nameTerm(reader: FileReader, written: string, scope: Scope): TermId {
  const name = reader.mangle(written, scope)

  // A class body runs from top to bottom, and looks outside for what it has not bound yet.
  const own = scope.kind === 'class' ? scope.variables.get(name) : undefined
  if (own && own.values.length > 0) return reader.terms.either(own.values)

  let id = scope.uses.get(name)
  if (id === undefined) scope.uses.set(name, (id = reader.terms.add(['unknown'])))
  return id
}

/** As `nameTerm`, in code that runs where it stands: `open` is built in until it is defined. */
export function valueNameTerm(reader: FileReader, name: string, scope: Scope): TermId {
  const isEarly = scope.kind === 'module' && !scope.variables.has(name) && BUILTINS.has(name)
  return isEarly ? reader.terms.add(['inherited', name]) : nameTerm(reader, name, scope)
}

/** The `self` or `cls` parameter that a node names, if it does. */
export function receiverAt(
  reader: FileReader,
  node: SyntaxNode,
  scope: Scope,
): Variable | undefined {
  if (node.type !== 'identifier' || !scope.classBody) return undefined
  const variable = findLocal(scope, reader.text(node))
  return variable?.receiverOf ? variable : undefined
}

export function variableTerm({ terms }: FileReader, variable: Variable): TermId {
  const { type, values } = variable
  return (variable.term ??=
    type === undefined
      ? terms.either(values)
      : terms.narrowed(terms.apply('instance', type), values))
}

/** Ties each name that is read to its variable, now that all bindings are known. */
export function settleNames(reader: FileReader): void {
  const { scopes, terms } = reader
  for (const scope of scopes) moveOuterBindings(reader, scope)

  for (const scope of scopes) {
    for (const [name, id] of scope.uses) {
      const local = findLocal(scope, name)
      terms.list[id] = local ? ['either', [variableTerm(reader, local)]] : ['global', name]
    }
  }

  for (const [id, hints] of reader.narrowings) {
    terms.list[id] = ['narrowed', terms.add(terms.list[id]), hints]
  }
}

function moveOuterBindings(reader: FileReader, scope: Scope): void {
  if (!scope.outerNames || !scope.parent) return

  for (const [name, declared] of scope.outerNames) {
    const inner = scope.variables.get(name)
    if (!inner) continue

    const outer =
      declared === 'global' ? reader.module.variable(name) : findLocal(scope.parent, name)
    for (const value of inner.values) outer?.values.push(value)
    scope.variables.delete(name)
  }
}
