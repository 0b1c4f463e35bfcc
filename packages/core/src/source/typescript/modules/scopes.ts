/** Which names a node declares, worked out only for the nodes around a name in question. */
import { cached } from '../../../util/index.ts'
import { isName, MissingNode, type Node, parametersOf, type Tree } from './tree.ts'

/** A declared name, and the declarator, function or class that declares it. */
type Declared = [name: string, declaration: Node]

const BLOCK =
  /^(?:Program|BlockStatement|StaticBlock|TSModuleBlock|SwitchCase|For(?:In|Of)?Statement)$/
const FUNCTION = /^(?:FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/
const NAMED_VALUE = /^(?:(?:Function|Class|TSEnum)Declaration|TSDeclareFunction)$/
const LIST_OF_PATTERNS = /^(?:Object|Array)Pattern$/

export function isFunction({ type }: Node): boolean {
  return FUNCTION.test(type)
}

/** Gives a search for the nearest declaration of a value on a path. Imports are none. */
export function createScopes(
  tree: Tree,
): (name: string, path: readonly Node[]) => Node | undefined {
  const scopeOf = cached((node: Node) => new Map(declaredIn(tree, node)))

  return (name, path) => {
    for (let at = path.length - 1; at >= 0; at--) {
      const node = path[at]
      const isScope = BLOCK.test(node.type) || isFunction(node) || node.type === 'CatchClause'
      const declaration = isScope && scopeOf(node).get(name)
      if (declaration) return declaration
    }
    return undefined
  }
}

/** A `var` counts for its own block only, so at worst a shadowed import seems to be used. */
function declaredIn(tree: Tree, node: Node): Declared[] {
  const patterns = [node.id ?? node.param ?? [], parametersOf(node)].flat()
  const own = namesIn(tree, patterns).map((name): Declared => [name, node])

  // In the lazy tree, the statements of a function are its children.
  const inner = tree.childrenOf(node).flatMap((statement): Declared[] => {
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
  return [...own, ...inner]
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
