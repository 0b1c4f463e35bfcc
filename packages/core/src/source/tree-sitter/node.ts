/** A node of a tree-sitter tree, copied out of wasm. Offsets count UTF-16 units. */
export interface SyntaxNode {
  /** The rule's name, or the text of a keyword or punctuation mark. */
  readonly type: string
  /** What it is to its parent, or `''`. */
  readonly field: string
  /** False for keywords and punctuation. */
  readonly named: boolean
  readonly start: number
  readonly end: number
  /** Without comments. */
  readonly children: readonly SyntaxNode[]
}

export interface SyntaxTree {
  root: SyntaxNode
  /** Comments, and whatever else the grammar allows anywhere, in source order. */
  extras: SyntaxNode[]
}

export function childByField(node: SyntaxNode, field: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.field === field) return child
  return undefined
}

export function childByType(node: SyntaxNode, type: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.type === type) return child
  return undefined
}

export function namedChildren(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter((child) => child.named)
}
