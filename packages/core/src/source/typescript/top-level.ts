/** The names that a script declares or imports at its top. */
import type * as ast from 'oxc-parser'
import { namesIn } from './modules/scopes.ts'
import { type Node, Tree } from './modules/tree.ts'
import type { ParsedScript } from './parse.ts'

/** Each with its import, declarator or declaration. */
export function topLevelNames({ program, code, comments }: ParsedScript): Map<string, ast.Node> {
  const tree = new Tree(program, code, comments)
  const names = new Map<string, ast.Node>()

  for (const statement of tree.childrenOf(tree.root)) {
    const node = statement.declaration ?? statement
    const imported = node.type === 'ImportDeclaration' ? node.specifiers : undefined
    const isDeclaration = /Declaration$|^TSDeclareFunction$/.test(node.type)
    const parts: readonly Node[] = imported ?? node.declarations ?? (isDeclaration ? [node] : [])
    for (const part of parts) {
      const id = part.local ?? part.id
      for (const name of id ? namesIn(tree, [id]) : []) names.set(name, part as ast.Node)
    }
  }
  return names
}
