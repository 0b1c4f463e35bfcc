/** The members of a shape while it is being read. */
import type * as ast from 'oxc-parser'
import { type Context, type Declared, derive } from './context.ts'
import { keyName, startOf } from './nodes.ts'
import { NOTHING, raw, termOf } from './raw-terms.ts'
import type { RawFunction, RawHolder, RawShape } from './raw-terms.ts'
import { visit } from './visit.ts'

const indexes = new WeakMap<RawShape, { byName: Map<string, RawHolder>; seen: number }>()

export function findMember(shape: RawShape, name: string): RawHolder | undefined {
  let index = indexes.get(shape)
  if (!index) indexes.set(shape, (index = { byName: new Map(), seen: 0 }))

  while (index.seen < shape.members.length) {
    const member = shape.members[index.seen++] as RawHolder
    index.byName.set(member.name!, member)
  }
  return index.byName.get(name)
}

/** Of two members with one name, the later counts. */
export function addMember(shape: RawShape, member: Omit<RawHolder, 'is'>): void {
  shape.members.push(raw({ is: 'holder', ...member }))
}

export function addGetter(shape: RawShape, name: string, getter: RawFunction): void {
  const type = raw({ is: 'call', callee: getter, count: 0 })
  addMember(shape, { name, symbol: getter.symbol, type, wraps: true })
}

/** Records an assignment to a member, which may be its first value or one more. */
export function assignMember(shape: RawShape, name: string, given: Partial<RawHolder>): void {
  const member = findMember(shape, name)
  if (!member) return addMember(shape, { ...given, name, implied: shape.bases && true })

  member.type ??= given.type
  if (given.value === NOTHING || !given.value) return

  if (!member.value || member.value === NOTHING) {
    // Compilers begin with `exports.name = void 0`, which is not a value of its own.
    if (member.value && shape.form === 'object' && !member.type) Object.assign(member, given)
    else Object.assign(member, { value: given.value, varies: true })
    return
  }

  const earlier = termOf(member.value)
  if (earlier.is === 'union') earlier.options.push(given.value)
  else member.value = raw({ is: 'union', options: [earlier, given.value] })
  member.wraps = undefined
}

interface MemberNode extends ast.Span {
  key: ast.PropertyKey
  computed: boolean
}

/** A key that is computed at run time is named by its text, as in `[Symbol.iterator]`. */
export function computedName({ start, end }: ast.Span, { file }: Context): string {
  return `[${file.text.slice(start, end).replace(/\s+/g, ' ')}]`
}

export function declaredMember(
  node: MemberNode & ast.Node,
  context: Context,
  owner: string | undefined,
): Declared {
  const { key } = node
  let name = keyName(key, node.computed)

  if (name === undefined) {
    visit(key, derive(context, { receiver: undefined }))
    name = computedName(key, context)
  }

  const decorator = 'decorators' in node ? node.decorators?.at(-1) : undefined
  const isPrivate = 'accessibility' in node && node.accessibility === 'private'
  const isProtected = 'accessibility' in node && node.accessibility === 'protected'

  return {
    name,
    id: key,
    start: startOf(node),
    end: node.end,
    owner,
    exported: !isPrivate && !isProtected && key.type !== 'PrivateIdentifier',
    static: 'static' in node && node.static,
    isMember: true,
    afterDecorators: decorator && context.file.comments.tokenAfter(decorator.end),
  }
}
