/**
 * Finds the nodes at an offset, and looks at no others. oxc has two trees: ESTree, which it builds
 * whole, and a lazy one, whose nodes cost nothing until they are read. This reads either.
 */
import { visitorKeys } from 'oxc-parser'

/** The fields that are read here, of the nodes of both trees. Each has only some of them. */
export interface Node {
  readonly type: string
  readonly start: number
  readonly end: number
  readonly name?: string
  readonly operator?: string
  readonly computed?: boolean
  readonly declare?: boolean
  readonly importKind?: string
  readonly exportKind?: string
  readonly value?: unknown
  readonly body?: unknown
  readonly items?: unknown
  readonly params?: unknown
  readonly alternate?: Node
  readonly argument?: Node
  readonly callee?: Node
  readonly consequent?: Node
  readonly declaration?: Node
  readonly exported?: Node
  readonly expression?: Node
  readonly id?: Node
  readonly imported?: Node
  readonly init?: Node
  readonly key?: Node
  readonly label?: Node
  readonly left?: Node
  readonly local?: Node
  readonly moduleReference?: Node
  readonly object?: Node
  readonly param?: Node
  readonly parameter?: Node
  readonly pattern?: Node
  readonly property?: Node
  readonly qualifier?: Node
  readonly right?: Node
  readonly source?: Node
  readonly arguments?: readonly Node[]
  readonly declarations?: readonly Node[]
  readonly decorators?: readonly Node[]
  readonly expressions?: readonly Node[]
  readonly quasis?: readonly Node[]
  readonly specifiers?: readonly Node[]
}

type Field = Node | (Node | null)[] | null | undefined

export interface Range {
  readonly start: number
  readonly end: number
}

/** The lazy tree lacks a few nodes, such as a class's base. The whole tree must answer instead. */
export class MissingNode extends Error {}

/** The nodes in which a word is mere text. */
const TEXT =
  /^(?:(?:String|RegExp|Numeric|BigInt)?Literal|TemplateElement|JSXText|PrivateIdentifier|Hashbang)$/
const WRAPPER =
  /^(?:TS(?:As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|ChainExpression)$/
/** Reading these would decode text that holds no node. */
const PLAIN_FIELDS = new Set(['constructor', 'toJSON', 'type', 'start', 'end', 'raw', 'regex'])

const lazyKeys = new Map<string, string[]>()

export class Tree {
  readonly root: Node
  readonly code: string
  readonly isLazy: boolean
  readonly #comments: readonly Range[]
  readonly #children = new Map<Node, Node[]>()

  constructor(program: object, code: string, comments: readonly Range[]) {
    this.root = program as Node
    this.code = code
    this.isLazy = !Object.hasOwn(program, 'body')
    this.#comments = comments
  }

  /** In source order. */
  childrenOf(node: Node): readonly Node[] {
    let children = this.#children.get(node)
    if (children) return children

    children = []
    const fields = node as unknown as Record<string, Field>
    for (const key of this.#keysOf(node)) {
      const field = fields[key]
      if (typeof field !== 'object' || field === null) continue

      const held = withoutHolder(field)
      if (Array.isArray(held)) for (const child of held) addChild(children, child)
      else addChild(children, held)
    }
    this.#children.set(node, children)
    return children
  }

  /**
   * The nodes around a word, outermost first. Nothing if it is text, a comment or a keyword, and
   * without `needsTypes` perhaps if it stands in the type of a variable.
   */
  pathTo(offset: number, needsTypes = true): Node[] | undefined {
    const path = [this.root]
    // Only ends are compared on the way down, since a decorator may stand before its node.
    for (let node = this.root; !isName(node) || node.start !== offset;) {
      const children = this.childrenOf(node)
      let at = firstEndingAfter(children, offset)
      if (at === children.length) break
      // In `{ a }`, the value is the use.
      if (children[at + 1]?.end === children[at].end) at++
      path.push((node = children[at]))
    }
    while (path.length > 1 && path.at(-1)!.start > offset) path.pop()

    const last = path.at(-1)!
    if (TEXT.test(last.type)) return undefined
    if (last.start === offset && path.length > 1) return path
    if (!needsTypes && isInVariableType(last, offset)) return undefined
    if (this.isLazy && !this.commentAt(offset)) throw new MissingNode()
    return undefined
  }

  commentAt(offset: number): Range | undefined {
    const comment = this.#comments.at(firstEndingAfter(this.#comments, offset))
    return comment && comment.start <= offset ? comment : undefined
  }

  textOf({ start, end }: Range): string {
    return this.code.slice(start, end)
  }

  #keysOf(node: Node): readonly string[] {
    if (!this.isLazy) return visitorKeys[node.type] ?? []

    let keys = lazyKeys.get(node.type)
    if (!keys) {
      const all =
        TEXT.test(node.type) || isName(node)
          ? []
          : Object.getOwnPropertyNames(Object.getPrototypeOf(node))
      lazyKeys.set(node.type, (keys = all.filter((key) => !PLAIN_FIELDS.has(key))))
    }
    return keys
  }
}

/** The lazy tree wraps a function's parameters and statements in nodes whose offsets are in bytes. */
function withoutHolder(field: Field): Field {
  if (!field || Array.isArray(field)) return field
  if (field.type === 'FormalParameters') return field.items as Node[]
  return field.type === 'FunctionBody' ? (field.body as Node[]) : field
}

/** Whether an offset that no child holds is in the `Type` of `const a: Type = 1`. */
function isInVariableType({ type, id, init }: Node, offset: number): boolean {
  return type === 'VariableDeclarator' && id!.end <= offset && offset < (init?.start ?? Infinity)
}

/** Keeps them in the order of their ends, in which nearly all of them come. */
function addChild(children: Node[], child: Node | null | undefined): void {
  const end = child?.end
  if (end === undefined) return
  // The lazy tree gives a parameter no type.
  if (!child!.type) Object.assign(child!, { type: child!.constructor.name })

  const isLast = children.length === 0 || children[children.length - 1].end <= end
  if (isLast) children.push(child!)
  else children.splice(firstEndingAfter(children, end), 0, child!)
}

function firstEndingAfter(ranges: readonly Range[], offset: number): number {
  let low = 0
  let high = ranges.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (ranges[middle].end > offset) high = middle
    else low = middle + 1
  }
  return low
}

export function isName({ type }: Node): boolean {
  return type.includes('Identifier')
}

export function isWrapper({ type }: Node): boolean {
  return WRAPPER.test(type)
}

/** The expression inside casts and other wrappers that do nothing at run time. */
export function unwrapped(node: Node): Node {
  while (isWrapper(node)) node = node.expression!
  return node
}

export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions!.length === 0) {
    return (node.quasis![0].value as { cooked: string | null }).cooked ?? undefined
  }
  const isLiteral = node?.type === 'Literal' || node?.type === 'StringLiteral'
  return isLiteral && typeof node.value === 'string' ? node.value : undefined
}

/** The name of a key, a member or an export, unless it is computed at run time. */
export function nameOf(key: Node | undefined, computed = false): string | undefined {
  return key && isName(key) && !computed ? key.name : stringOf(key)
}

/** The `name` of `object.name`. */
export function memberOf(node: Node): string | undefined {
  if (!node.type.endsWith('MemberExpression')) return undefined
  return nameOf(node.property, node.computed || node.type === 'ComputedMemberExpression')
}

export function parametersOf({ params }: Node): Node[] {
  return [...((withoutHolder(params as Field) ?? []) as Node[])]
}
