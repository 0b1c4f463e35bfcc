import type * as ast from 'oxc-parser'
import { DATA, type Instruction, NOTHING, OPAQUE, type Register } from '../../flow.ts'
import { type FunctionNode, isIdentifier, keyName } from '../extract/nodes.ts'
import { parameterTarget } from '../extract/signatures.ts'
import { bindPattern, withDefault } from './patterns.ts'
import { type Reader, Scope } from './reader.ts'

type Closure = Omit<Extract<Instruction, { op: 'function' }>, 'op' | 'index'>

export function readFunction(node: FunctionNode, reader: Reader, closure?: Closure): Register {
  if (!node.body) return NOTHING
  const symbol = reader.symbols.get(node)
  const runs = symbol === undefined ? (reader.file.runs.get(node) ?? 'later') : 'now'
  const head = {
    ...(symbol !== undefined && { symbol }),
    ...(runs !== 'now' && { timing: runs }),
    at: node.start,
    end: node.end,
  }

  const name = node.type === 'FunctionExpression' ? node.id?.name : undefined
  const outer = name ? new Scope(reader.scope, reader.current) : reader.scope
  const index = reader.function(head, () => {
    const kind = node.type === 'ArrowFunctionExpression' ? 'arrow' : 'function'
    reader.within(new Scope(outer, reader.current, kind), () => readBody(node, reader))
  })

  const value = reader.emit({ op: 'function', index, ...closure })
  if (name) reader.bind(name, value, outer)
  return value
}

export function readBody(node: FunctionNode, reader: Reader): void {
  const parameters = node.params.filter((parameter) => !isIdentifier(parameter, 'this'))
  parameters.forEach((parameter, index) => readParameter(parameter, index, reader))

  const value = reader.value(node.body)
  if (value !== NOTHING) reader.emit({ op: 'return', value })
}

function readParameter(node: ast.ParamPattern, index: number, reader: Reader): void {
  const { pattern, annotation, fallback } = parameterTarget(node)
  let value = DATA
  if (node.type === 'RestElement') value = reader.emit({ op: 'rest', index })
  else if (!isPrimitive(annotation)) {
    value = reader.emit({ op: 'parameter', index, ...(isStated(annotation) && { isTyped: true }) })
  }

  for (const decorator of node.decorators ?? []) value = injected(value, decorator, reader)
  if (fallback) value = withDefault(value, fallback, reader)
  value = typed(value, annotation, reader)

  bindPattern(pattern, value, reader, (name, part) => {
    reader.bind(name, part)
    if (node.type !== 'TSParameterProperty') return
    reader.set(reader.received('this'), reader.text(name), part, pattern)
  })
}

/** The expression may hold functions, so it must be read only once. */
export function decoratorOf({ expression }: ast.Decorator, reader: Reader): Register {
  if (!reader.decorators.has(expression)) {
    reader.decorators.set(expression, reader.value(expression))
  }
  return reader.decorators.get(expression)!
}

/** A framework may fill a decorated parameter or field. Its table says with what. */
export function injected(value: Register, decorator: ast.Decorator, reader: Reader): Register {
  const callee = decoratorOf(decorator, reader)
  const { start: at, end } = decorator.expression
  const type = reader.emit({ op: 'call', callee, args: [], kind: 'decorator', at, end })
  return reader.emit({ op: 'typed', value, type })
}

const isStated = (type: ast.Node | undefined): boolean =>
  type !== undefined && type.type !== 'TSAnyKeyword' && type.type !== 'TSUnknownKeyword'

/** Texts are left out, since they may be keys. */
export function isPrimitive(type: ast.Node | undefined): boolean {
  return type?.type === 'TSNumberKeyword' || type?.type === 'TSBooleanKeyword'
}

const KEEPS_CLASS = new Set(['Readonly', 'Required', 'NonNullable', 'Promise', 'Awaited'])
const HOLDS_OTHERS = new Set(
  'Partial Pick Omit Record Array ReadonlyArray Iterable Map ReadonlyMap Set ReadonlySet'.split(
    ' ',
  ),
)
const HOLDS_NO_CODE = /^TS(?:(?:Undefined|Null|String|Number|Boolean)Keyword|LiteralType)$/

/** Only a class is a value too, so any other type leaves the value as it is. */
export function typed(given: Register, written: ast.Node | undefined, reader: Reader): Register {
  if (written?.type === 'TSTypeReference' && written.typeArguments) {
    const name = keyName(written.typeName)!
    if (KEEPS_CLASS.has(name)) return typed(given, written.typeArguments.params[0], reader)
    if (HOLDS_OTHERS.has(name)) return given
  }
  const options = written?.type === 'TSUnionType' ? written.types : [written]
  if (!options.some((one) => one?.type === 'TSTypeReference')) return given

  const value = given === NOTHING ? OPAQUE : given
  return reader.either(
    options.map((one) => {
      if (one!.type !== 'TSTypeReference') return HOLDS_NO_CODE.test(one!.type) ? NOTHING : value
      return reader.emit({ op: 'typed', value, type: named(one!.typeName, reader) })
    }),
  )
}

export function named(name: ast.Node, reader: Reader): Register {
  const members: ast.Node[] = []
  let root = name
  for (; root.type === 'TSQualifiedName'; root = root.left) members.unshift(root.right)
  if (root.type !== 'Identifier') return NOTHING

  return members.reduce(
    (object, member) => reader.get(object, reader.text(keyName(member)!), member),
    reader.read(root.name),
  )
}
