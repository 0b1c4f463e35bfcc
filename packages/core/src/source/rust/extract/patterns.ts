import { childByField, childByType, namedChildren } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { PathType, StepIndex } from '../detail.ts'
import type { Reader } from './reader.ts'
import { borrowed, derived } from './steps.ts'
import { pathOf } from './types.ts'

export const CAPITALIZED = /^\p{Lu}/u

/** Binds a pattern's variables. In a refutable one, a capitalized name is a constant or variant. */
export function bindPattern(
  reader: Reader,
  node: SyntaxNode,
  value: StepIndex,
  isRefutable: boolean,
): void {
  const bind = (inner: SyntaxNode, part: StepIndex): void =>
    bindPattern(reader, inner, part, isRefutable)
  const last = node.children.at(-1)!

  switch (node.type) {
    case 'identifier':
    case 'shorthand_field_identifier': {
      const name = reader.name(node)
      if (!isRefutable || !CAPITALIZED.test(name)) reader.locals.bind(name, { value })
      return
    }
    case 'mut_pattern':
      return bind(last, value)
    case 'ref_pattern':
      return bind(last, borrowed(reader, value, last.type === 'mut_pattern'))
    case 'reference_pattern':
      return bind(last, derived(reader, 'dereference', value, node))
    case 'captured_pattern':
      return namedChildren(node).forEach((child) => bind(child, value))
    case 'or_pattern':
      return alternativesOf(node).forEach((child) => bind(child, value))
    case 'slice_pattern':
      return namedChildren(node).forEach((child) => {
        const isRest = child.children.at(-1)?.type === 'remaining_field_pattern'
        bind(child, isRest ? NO_STEP : partOf(reader, value, undefined, '[]'))
      })
    case 'tuple_pattern':
    case 'tuple_struct_pattern':
      return bindElements(reader, node, value, bind)
    case 'struct_pattern':
      return bindFields(reader, node, value, bind)
    case 'macro_invocation':
    case 'token_tree':
      // Any name among a pattern macro's tokens may be a new variable.
      return node.children.forEach((child) => child.field !== 'macro' && bind(child, NO_STEP))
  }
}

function alternativesOf(pattern: SyntaxNode): SyntaxNode[] {
  const alternatives: SyntaxNode[] = []
  let rest = pattern
  for (; rest.type === 'or_pattern'; rest = rest.children[0]) {
    alternatives.push(rest.children.at(-1)!)
  }
  return [rest, ...alternatives]
}

type Bind = (pattern: SyntaxNode, value: StepIndex) => void

function bindElements(reader: Reader, node: SyntaxNode, value: StepIndex, bind: Bind): void {
  const type = childByField(node, 'type')
  const path = type && pathOf(reader, type)
  const elements = node.children.filter(
    (child) => child !== type && (child.named || child.type === '_'),
  )

  let isCounted = !type || path !== undefined
  elements.forEach((element, position) => {
    if (element.type === 'remaining_field_pattern') isCounted = false
    if (!element.named) return
    bind(element, isCounted ? partOf(reader, value, path, String(position)) : NO_STEP)
  })
}

function bindFields(reader: Reader, node: SyntaxNode, value: StepIndex, bind: Bind): void {
  const path = pathOf(reader, childByField(node, 'type')!)
  for (const field of node.children) {
    if (field.type !== 'field_pattern') continue
    const name = childByField(field, 'name')!
    const part = path ? partOf(reader, value, path, reader.name(name)) : NO_STEP
    const isMutable = childByType(field, 'mutable_specifier') !== undefined
    const bound = childByType(field, 'ref') ? borrowed(reader, part, isMutable) : part
    bind(childByField(field, 'pattern') ?? name, bound)
  }
}

function partOf(
  reader: Reader,
  of: StepIndex,
  pattern: PathType | undefined,
  name: string,
): StepIndex {
  if (!pattern && of === NO_STEP) return NO_STEP
  const { scope } = reader.place
  return reader.addStep({ kind: 'part', of, scope, name, ...(pattern && { pattern }) })
}
