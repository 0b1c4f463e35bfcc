/** Arguments with which a function can be called again without running its defaults or getters twice. */
import type * as ast from 'oxc-parser'
import { type FunctionNode, nodesIn } from './ast.ts'

/** The arguments that must replace the given ones, as `position: value`. */
export function boundArguments(fn: FunctionNode): string[] {
  // A rebuilt object holds only what its pattern names, which `arguments` would show.
  const mayRebuild = ![...nodesIn(fn, () => true)].some(isArguments)

  return fn.params.flatMap((one, at) => {
    const parameter = one.type === 'TSParameterProperty' ? one.parameter : one
    const pattern = parameter.type === 'AssignmentPattern' ? parameter.left : parameter
    if (pattern.type === 'RestElement') return []

    if (pattern.type === 'Identifier') {
      const isComputed =
        parameter.type === 'AssignmentPattern' && parameter.right.type !== 'Literal'
      return isComputed ? `${at}: ${pattern.name}` : []
    }
    const value = mayRebuild ? rebuilt(pattern) : undefined
    return value ? `${at}: ${value}` : []
  })
}

const isArguments = (node: ast.Node): boolean =>
  node.type === 'Identifier' && node.name === 'arguments'

/** An expression that gives each name of the pattern its present value, if there is one. */
function rebuilt(pattern: ast.Node | null): string | undefined {
  if (!pattern) return 'void 0'
  switch (pattern.type) {
    case 'Identifier':
      return pattern.name
    case 'AssignmentPattern':
      return rebuilt(pattern.left)
    case 'RestElement':
      return listOf('...', [pattern.argument], '')
    case 'Property':
      return listOf(`[${JSON.stringify(keyOf(pattern))}]: `, [pattern.value], '')
    case 'ArrayPattern':
      return listOf('[', pattern.elements, ']')
    case 'ObjectPattern':
      return hasPlainKeys(pattern.properties) ? listOf('{', pattern.properties, '}') : undefined
    default:
      return undefined
  }
}

function listOf(open: string, patterns: (ast.Node | null)[], close: string): string | undefined {
  const parts = patterns.map(rebuilt)
  return parts.includes(undefined) ? undefined : open + parts.join(', ') + close
}

/** No key is computed, and none occurs twice. */
function hasPlainKeys(properties: ast.Node[]): boolean {
  const keys = properties.filter(({ type }) => type === 'Property').map(keyOf)
  return !keys.includes(undefined) && new Set(keys).size === keys.length
}

function keyOf(property: ast.Node): string | undefined {
  if (property.type !== 'Property' || property.computed) return undefined
  const { key } = property
  return key.type === 'Identifier' ? key.name : String((key as ast.StringLiteral).value)
}
