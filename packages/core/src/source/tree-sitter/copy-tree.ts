import type { Tree } from 'web-tree-sitter'
import type { SyntaxNode, SyntaxTree } from './node.ts'

type OpenNode = SyntaxNode & { children: SyntaxNode[] }

export function copyTree(tree: Tree): SyntaxTree {
  const { types, fields } = tree.language
  const cursor = tree.walk()
  const extras: SyntaxNode[] = []
  const ancestors: OpenNode[] = []

  for (;;) {
    const node: OpenNode = {
      type: types[cursor.nodeTypeId],
      field: fields[cursor.currentFieldId] ?? '',
      named: cursor.nodeIsNamed,
      start: cursor.startIndex,
      end: cursor.endIndex,
      children: [],
    }
    const isExtra = /comment$|^line_continuation$/.test(node.type) && cursor.currentNode.isExtra
    if (isExtra) extras.push(node)
    else ancestors.at(-1)?.children.push(node)

    if (cursor.gotoFirstChild()) {
      ancestors.push(node)
      continue
    }

    let closed = node
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        cursor.delete()
        return { root: closed, extras }
      }
      closed = ancestors.pop()!
    }
  }
}
