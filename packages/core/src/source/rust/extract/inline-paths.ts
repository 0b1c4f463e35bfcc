/** Paths that may depend on a module or a crate without any `use`: `crate::disk::load()`. */
import { byPlace } from '../../shared/index.ts'
import { isTestCondition } from '../../test-code.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { ScopeIndex } from '../detail.ts'
import { attributeAt } from './attributes.ts'
import { QUOTING } from './macros.ts'
import { CAPITALIZED } from './patterns.ts'
import type { Reader } from './reader.ts'
import { lastName, namesOf } from './types.ts'

interface Visit {
  node: SyntaxNode
  scope: ScopeIndex
  isTest: boolean
}

const WITHOUT_DEPENDENCIES = new Set(['use_declaration', 'macro_definition', 'visibility_modifier'])
const PATH_TOKENS = new Set(['identifier', 'crate', 'super', 'self'])

/** A walk of its own, since the others pass over what says nothing of calls, such as bounds. */
export function readInlinePaths(reader: Reader, root: SyntaxNode): void {
  const pending: Visit[] = [{ node: root, scope: 0, isTest: false }]

  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const { node } = visit
    const scope = (visit.scope = reader.scopesOfLists.get(node) ?? visit.scope)
    const isPath = isScoped(node)
    if (isPath) addPath(reader, namesOf(reader, node), node.start, node.end, visit)
    else if (node.type === 'token_tree') readTokens(reader, visit)
    else if (isQuoting(reader, node)) continue

    let isNextTest = false
    for (const child of isPath ? typesInside(node) : node.children) {
      if (child.children.length === 0) continue
      const isAttribute = child.type === 'attribute_item'
      if (isAttribute) isNextTest ||= marksTest(reader, child)
      else if (child.type === 'inner_attribute_item') visit.isTest ||= marksTest(reader, child)

      const isTest = visit.isTest || isNextTest
      if (!WITHOUT_DEPENDENCIES.has(child.type)) pending.push({ node: child, scope, isTest })
      if (!isAttribute) isNextTest = false
    }
  }
  reader.detail.paths.sort(byPlace)
}

function isScoped({ type }: SyntaxNode): boolean {
  return type === 'scoped_identifier' || type === 'scoped_type_identifier'
}

/** The `<T>` of `a::B::<T>::c` and of `<T>::c`. */
function typesInside(path: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = []
  let node = path
  for (; isScoped(node) || node.type.startsWith('generic_type'); node = node.children[0]) {
    if (!isScoped(node)) found.push(node.children.at(-1)!)
  }
  found.push(node)
  return found
}

function isQuoting(reader: Reader, node: SyntaxNode): boolean {
  return node.type === 'macro_invocation' && QUOTING.test(reader.name(lastName(node.children[0])))
}

function marksTest(reader: Reader, { start, end }: SyntaxNode): boolean {
  const { name, input } = attributeAt(reader, start, end)
  return name === 'cfg' ? isTestCondition(input) : /(?:^|::)test$/.test(name)
}

function readTokens(reader: Reader, visit: Visit): void {
  const tokens = visit.node.children
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at]
    if (!PATH_TOKENS.has(first.type) || tokens[at + 1]?.type !== '::') continue

    const names = [reader.name(first)]
    while (tokens[at + 1]?.type === '::' && PATH_TOKENS.has(tokens[at + 2]?.type)) {
      names.push(reader.name(tokens[(at += 2)]))
    }
    addPath(reader, names, first.start, tokens[at].end, visit)
  }
}

/** One that starts at a type depends on no more than the type's own `use` does. */
function addPath(
  reader: Reader,
  names: string[] | undefined,
  start: number,
  end: number,
  { scope, isTest }: Visit,
): void {
  if (!names || names.length < 2 || CAPITALIZED.test(names[0])) return
  const span = reader.lines.span(start, end)
  reader.detail.paths.push({ names, scope, ...span, ...(isTest && { testOnly: true }) })
}
