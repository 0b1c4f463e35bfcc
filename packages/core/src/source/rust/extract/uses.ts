/** `use` and `extern crate`. Each leaf of a `use` tree is an import of its own. */
import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { GLOBAL, type Use } from '../detail.ts'
import { conditionsOf } from './attributes.ts'
import { isTestOnly, visibilityOf } from './declare.ts'
import type { Preamble, Reader } from './reader.ts'
import { namesOf } from './types.ts'

interface Leaf {
  names: string[]
  alias: string
  node: SyntaxNode
}

export function readUse(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  for (const leaf of leavesOf(reader, childByField(node, 'argument')!, [])) {
    addUse(reader, node, leaf, preamble)
  }
}

export function readExternCrate(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const name = childByField(node, 'name')!
  const alias = reader.name(childByField(node, 'alias') ?? name)
  const leaf = { names: [reader.name(name)], alias, node: name }
  addUse(reader, node, leaf, preamble).externCrate = true
}

export function namesBoundBy(reader: Reader, node: SyntaxNode): string[] {
  return leavesOf(reader, childByField(node, 'argument')!, []).map(({ alias }) => alias)
}

function addUse(reader: Reader, declaration: SyntaxNode, leaf: Leaf, preamble: Preamble): Use {
  const { names, alias } = leaf
  const use: Use = { scope: reader.place.scope, names, alias }
  const visibility = visibilityOf(reader, declaration)
  if (visibility) use.visibility = visibility
  if (conditionsOf(preamble.attributes).length > 0) use.conditional = true

  const written = alias === '*' ? [...names, '*'] : names
  const name = written.map((part) => (part === GLOBAL ? '' : part)).join('::')
  reader.facts.imports.push({
    ...reader.span(leaf.node),
    name,
    names: written.slice(-1),
    ...(isTestOnly(reader, preamble) && { testOnly: true }),
  })
  reader.detail.imports.push({ use: reader.detail.outline.uses.push(use) - 1 })
  return use
}

function leavesOf(reader: Reader, node: SyntaxNode, prefix: string[]): Leaf[] {
  const extended = (path?: SyntaxNode): string[] => {
    const names = (path && namesOf(reader, path)) ?? []
    const isPrefixItself = prefix.length > 0 && names.length === 1 && names[0] === 'self'
    return isPrefixItself ? prefix : [...prefix, ...names]
  }

  switch (node.type) {
    case 'use_list':
      return namedChildren(node).flatMap((child) => leavesOf(reader, child, prefix))
    case 'scoped_use_list': {
      const path = childByField(node, 'path')
      return leavesOf(reader, childByField(node, 'list')!, path ? extended(path) : [GLOBAL])
    }
    case 'use_wildcard':
      return [{ names: extended(namedChildren(node)[0]), alias: '*', node }]
    case 'use_as_clause': {
      const path = childByField(node, 'path')!
      const alias = reader.name(childByField(node, 'alias')!)
      return [{ names: extended(path), alias, node: path }]
    }
    default: {
      const names = extended(node)
      return names.length > 0 ? [{ names, alias: names.at(-1)!, node }] : []
    }
  }
}
