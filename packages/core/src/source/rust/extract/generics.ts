import { childByField, childByType } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { Reader } from './reader.ts'
import { traitsOf, writtenType } from './types.ts'

export function hasGenerics(node: SyntaxNode): boolean {
  return node.children.some(({ type }) => type === 'type_parameters' || type === 'where_clause')
}

/** Puts a declaration's parameters and their bounds into the current scope. */
export function readGenerics(reader: Reader, node: SyntaxNode): void {
  for (const parameter of childByField(node, 'type_parameters')?.children ?? []) {
    if (parameter.type !== 'type_parameter' && parameter.type !== 'const_parameter') continue
    const name = reader.name(childByField(parameter, 'name')!)
    ;(reader.scope.generics ??= []).push(name)
    const fallback = childByField(parameter, 'default_type')
    if (fallback) reader.scope.defaults ??= reader.scope.generics.slice(1).map(() => null)
    reader.scope.defaults?.push(fallback ? writtenType(reader, fallback) : null)
    addBounds(reader, name, childByField(parameter, 'bounds'))
  }

  for (const predicate of childByType(node, 'where_clause')?.children ?? []) {
    const left = childByField(predicate, 'left')
    if (left) addBounds(reader, reader.name(left), childByField(predicate, 'bounds'))
  }
}

export function addBounds(reader: Reader, parameter: string, bounds?: SyntaxNode): void {
  if (!bounds) return
  for (const trait of traitsOf(reader, bounds)) {
    ;(reader.scope.bounds ??= []).push([parameter, trait])
  }
}

export function isGenericParameter(reader: Reader, name: string): boolean {
  const { scopes } = reader.detail.outline
  for (let scope = reader.scope; scope.kind !== 'module'; scope = scopes[scope.parent]) {
    if (scope.generics?.includes(name)) return true
  }
  return false
}
