/** Types and paths, as they are written. */
import { childByField, childByType, namedChildren } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { GLOBAL } from '../detail.ts'
import type { PathType, WrittenType } from '../detail.ts'
import type { Reader } from './reader.ts'

export const UNKNOWN: WrittenType = { kind: 'unknown' }
const UNIT: WrittenType = { kind: 'builtin', name: '()' }
const NOT_POSITIONAL = new Set(['lifetime', 'type_binding', 'trait_bounds'])
const SINGLE_NAMES = new Set([
  'identifier',
  'type_identifier',
  'primitive_type',
  'self',
  'super',
  'crate',
])

export function writtenType(reader: Reader, node: SyntaxNode): WrittenType {
  switch (node.type) {
    case 'reference_type': {
      const mutable = node.children.some(({ type }) => type === 'mutable_specifier')
      return { kind: 'reference', mutable, to: writtenType(reader, childByField(node, 'type')!) }
    }
    case 'dynamic_type':
    case 'abstract_type':
    case 'bounded_type':
      return boundedType(reader, node)
    case 'tuple_type': {
      const args = namedChildren(node).map((child) => writtenType(reader, child))
      const isParenthesized = node.children.length === 3
      return isParenthesized ? args[0] : { kind: 'builtin', name: '()', args }
    }
    case 'unit_type':
      return UNIT
    case 'array_type': {
      const name = childByField(node, 'length') ? '[;]' : '[]'
      return { kind: 'builtin', name, args: [writtenType(reader, childByField(node, 'element')!)] }
    }
    case 'pointer_type': {
      const name = node.children[1].type === 'const' ? '*const' : '*mut'
      return { kind: 'builtin', name, args: [writtenType(reader, childByField(node, 'type')!)] }
    }
    case 'function_type': {
      if (childByField(node, 'trait')) return UNKNOWN
      const { args = [], yields = UNIT } = signatureOf(reader, node)
      return { kind: 'builtin', name: 'fn', args: [yields, ...args] }
    }
    case 'bracketed_type':
      return writtenType(reader, node.children[1])
    default:
      return pathOf(reader, node) ?? UNKNOWN
  }
}

function boundedType(reader: Reader, node: SyntaxNode): WrittenType {
  // The grammar reads `&dyn A + B` as a reference with a bound.
  const [first] = node.children
  if (first.type === 'reference_type') return writtenType(reader, first)
  const isImpl = reader.source.startsWith('impl', node.start)
  return { kind: 'abstract', traits: traitsOf(reader, node), ...(isImpl && { isImpl }) }
}

function signatureOf(reader: Reader, node: SyntaxNode): Pick<PathType, 'args' | 'yields'> {
  const args = namedChildren(childByField(node, 'parameters')!).map((parameter) =>
    writtenType(reader, parameter.type === 'parameter' ? parameter.children.at(-1)! : parameter),
  )
  const result = childByField(node, 'return_type')
  return {
    ...(args.length > 0 && { args }),
    ...(result && { yields: writtenType(reader, result) }),
  }
}

/** The traits in a list of bounds. */
export function traitsOf(reader: Reader, node: SyntaxNode): PathType[] {
  switch (node.type) {
    case 'trait_bounds':
    case 'bounded_type':
      return node.children.flatMap((child) => traitsOf(reader, child))
    case 'dynamic_type':
    case 'abstract_type':
    case 'function_type': {
      const trait = childByField(node, 'trait')
      const traits = trait ? traitsOf(reader, trait) : []
      if (node.type !== 'function_type') return traits
      return traits.map((path) => ({ ...path, ...signatureOf(reader, node) }))
    }
    case 'higher_ranked_trait_bound':
      return traitsOf(reader, childByField(node, 'type')!)
    default: {
      const path = pathOf(reader, node)
      return path ? [path] : []
    }
  }
}

/** A path in a type, an expression or a pattern. One that starts with `<T>` has none. */
export function pathOf(reader: Reader, node: SyntaxNode): PathType | undefined {
  const isGeneric = node.type.startsWith('generic_type')
  const names = namesOf(reader, isGeneric ? childByField(node, 'type')! : node)
  // In a macro's arm, a fragment may be any path.
  if (!names || names[0].startsWith('$')) return undefined
  const path: PathType = { kind: 'path', names }
  if (!isGeneric) return path

  const args = typeArguments(reader, node)
  const binding = childByType(childByField(node, 'type_arguments')!, 'type_binding')
  if (args.length > 0) path.args = args
  if (binding) path.yields = writtenType(reader, childByField(binding, 'type')!)
  return path
}

export function typeArguments(reader: Reader, node: SyntaxNode): WrittenType[] {
  return childByField(node, 'type_arguments')!
    .children.filter((child) => child.named && !NOT_POSITIONAL.has(child.type))
    .map((child) => writtenType(reader, child))
}

export function namesOf(reader: Reader, path: SyntaxNode): string[] | undefined {
  const names: string[] = []
  let node: SyntaxNode | undefined = path
  while (node && !SINGLE_NAMES.has(node.type)) {
    if (node.type.startsWith('generic_type')) {
      node = childByField(node, 'type')
    } else if (node.type === 'scoped_identifier' || node.type === 'scoped_type_identifier') {
      names.push(reader.name(childByField(node, 'name')!))
      node = childByField(node, 'path')
    } else {
      return undefined
    }
  }
  names.push(node ? reader.name(node) : GLOBAL)
  return names.reverse()
}

/** The node of a path's last name. */
export function lastName(path: SyntaxNode): SyntaxNode {
  const plain = path.type.startsWith('generic_type') ? childByField(path, 'type')! : path
  return childByField(plain, 'name') ?? plain
}
