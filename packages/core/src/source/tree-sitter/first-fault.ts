import type { Node } from 'web-tree-sitter'
import type { SyntaxFault } from '../facts.ts'

const LONGEST_QUOTE = 20

/** The first syntax error below a node that has one. */
export function firstFault(root: Node): SyntaxFault {
  let node = root
  for (let inner = faultyChild(node); inner; inner = faultyChild(node)) node = inner

  const { row, column } = node.startPosition
  return { message: describe(node), line: row + 1, column: column + 1 }
}

function faultyChild(node: Node): Node | undefined {
  return node.children.find((child) => child.hasError || child.isError)
}

function describe(node: Node): string {
  if (node.isMissing) {
    return `Expected ${node.isNamed ? node.type.replaceAll('_', ' ') : `\`${node.type}\``}`
  }

  const [firstLine] = node.text.trimStart().split(/[\r\n]/, 1)
  const quote = firstLine.slice(0, LONGEST_QUOTE).trimEnd()
  return quote ? `Invalid syntax at \`${quote}\`` : 'Invalid syntax'
}
