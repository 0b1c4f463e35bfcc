/** Which names a node declares, worked out only for the nodes around a name in question. */
import { cached } from '../../../util/index.ts'
import { isName, MissingNode, type Node, parametersOf, type Tree } from './tree.ts'

/** A declared name, and the declarator, function or class that declares it. */
type Declared = [name: string, declaration: Node]

const BLOCK = new Set(
  'Program BlockStatement StaticBlock TSModuleBlock SwitchCase ForStatement ForInStatement ForOfStatement'.split(
    ' ',
  ),
)
const FUNCTION = new Set(['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'])
const NAMED_VALUE = /^(?:(?:Function|Class|TSEnum)Declaration)$/
const LIST_OF_PATTERNS = /^(?:Object|Array)Pattern$/

export function isFunction({ type }: Node): boolean {
  return FUNCTION.has(type)
}

/** Gives a search for the nearest declaration of a value on a path. Imports are none. */
export function createScopes(
  tree: Tree,
): (name: string, path: readonly Node[]) => Node | undefined {
  const headOf = cached((node: Node) => {
    const patterns = [node.id ?? node.param ?? [], parametersOf(node)].flat()
    return new Set(namesIn(tree, patterns))
  })
  const bodyOf = cached((node: Node) => new Map(declaredIn(tree, node)))

  return (name, path) => {
    for (let at = path.length - 2; at >= 0; at--) {
      const node = path[at]
      const hasHead = isFunction(node) || node.type === 'CatchClause'
      // In the lazy tree, a function's statements are its children, beside its parameters.
      const hasBody = hasHead ? path[at + 1].type !== 'FormalParameter' : BLOCK.has(node.type)
      const declaration = hasBody && bodyOf(node).get(name)
      if (declaration) return declaration
      if (hasHead && headOf(node).has(name)) return node
    }
    return undefined
  }
}

/** A `var` counts for its own block only, so at worst a shadowed import seems to be used. */
function declaredIn(tree: Tree, node: Node): Declared[] {
  return tree.childrenOf(node).flatMap((statement): Declared[] => {
    if (!statement.type.endsWith('Declaration')) return []
    const declaration = statement.declaration ?? statement
    // An ambient declaration describes a value from elsewhere.
    if (declaration.declare) return []
    if (NAMED_VALUE.test(declaration.type) && declaration.id) {
      return [[declaration.id.name!, declaration]]
    }
    return [...(declaration.declarations ?? [])].flatMap((declarator) =>
      namesIn(tree, [declarator.id!]).map((name): Declared => [name, declarator]),
    )
  })
}

/** The names that binding patterns declare. */
export function namesIn(tree: Tree, patterns: readonly Node[]): string[] {
  const names: string[] = []
  const nodes = [...patterns]
  // This list grows while it is read.
  for (const node of nodes) {
    if (isName(node)) names.push(node.name!)
    else if (LIST_OF_PATTERNS.test(node.type)) {
      for (const child of tree.childrenOf(node)) nodes.push(child)
    } else {
      const inner = node.pattern ?? node.parameter ?? node.left ?? node.argument
      const part = inner ?? (node.key && (node.value as Node))
      if (part) nodes.push(part)
    }
  }
  return names
}

/** The lazy tree lacks the `...rest` of a pattern. Call this where every name of one matters. */
export function assertComplete(tree: Tree, pattern: Node): void {
  if (tree.isLazy && tree.textOf(pattern).includes('...')) throw new MissingNode()
}
