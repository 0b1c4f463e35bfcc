import type * as ast from 'oxc-parser'
import { NO_SYMBOL } from '../../facts.ts'
import { NOTHING, OPAQUE, type Register } from '../../flow.ts'
import { decoratorOf, injected, readBody, readFunction, typed } from './functions.ts'
import { readKey } from './patterns.ts'
import { type Reader, Scope } from './reader.ts'

/** The names under which methods find the base class, and where `super.name` looks. */
export const BASE = 'super()'
export const BASE_MEMBERS = 'super'

type Field = ast.PropertyDefinition | ast.AccessorProperty

export function readClass(node: ast.Class, reader: Reader): Register {
  if (node.declare) return OPAQUE
  const base = reader.value(node.superClass)
  const prototypeKey = reader.text('prototype')
  const place = node.id ?? { start: node.start, end: node.start + 'class'.length }

  return reader.inBlock(() => {
    reader.classes.push(node)
    const basePrototype = reader.get(base, prototypeKey, place)
    reader.bind(BASE, base)
    reader.bind(BASE_MEMBERS, basePrototype)

    const value = reader.emit({ op: 'function', index: readConstructor(node, reader) })
    if (node.id && node.type === 'ClassExpression') reader.bind(node.id.name, value)
    const range = { at: place.start, end: place.end }
    const prototype = reader.emit({ op: 'object', keys: [], values: [], ...range })
    reader.set(value, prototypeKey, prototype, place)
    if (node.superClass) {
      reader.emit({ op: 'inherit', object: value, from: base })
      reader.emit({ op: 'inherit', object: prototype, from: basePrototype })
    }

    // Where a class is only implemented, its implementations stand in for it all the same.
    for (const { expression } of node.implements ?? []) {
      const from = reader.get(reader.value(expression), prototypeKey, place)
      reader.emit({ op: 'inherit', object: prototype, from })
    }

    const instance = reader.emit({ op: 'typed', value: OPAQUE, type: value })
    const statics = new Scope(reader.scope, reader.current, 'function')
    reader.bind('this', value, statics)
    reader.bind(BASE_MEMBERS, base, statics)
    for (const member of node.body.body) {
      if (member.type === 'TSIndexSignature') continue
      if (member.type === 'StaticBlock') reader.within(statics, () => reader.value(member))
      else if (!member.static) {
        if ('kind' in member) readMethod(member, prototype, instance, reader)
      } else if ('kind' in member) {
        reader.within(statics, () => readMethod(member, value, value, reader))
      } else reader.within(statics, () => readField(member, reader))
    }

    reader.classes.pop()
    return node.decorators.reduceRight((original, decorator) => {
      const result = decorate(decorator, [original], reader)
      return reader.emit({ op: 'replace', value: result, original })
    }, value)
  })
}

/** It sets the fields too. */
function readConstructor(node: ast.Class, reader: Reader): number {
  const written = node.body.body.find(
    (member) => 'kind' in member && member.kind === 'constructor' && member.value.body,
  ) as ast.MethodDefinition | undefined
  const classSymbol = reader.file.classes.get(node) ?? NO_SYMBOL
  const own = classSymbol === NO_SYMBOL ? undefined : classSymbol
  const symbol = written ? reader.symbols.get(written.value) : own

  return reader.function(
    { ...(symbol !== undefined && { symbol }), classSymbol, at: node.start, end: node.end },
    () => {
      const fields = new Scope(reader.scope, reader.current, 'function')
      reader.within(fields, () => {
        const receiver = reader.received('this')
        for (const member of node.body.body) {
          if (member.type === 'TSIndexSignature' || member.type === 'StaticBlock') continue
          if (!('kind' in member) && !member.static) readField(member, reader)
        }

        if (written) {
          const body = new Scope(fields, reader.current, 'arrow')
          reader.within(body, () => readBody(written.value, reader))
        } else if (node.superClass) {
          const { start: at, end } = node.superClass
          const [callee, args] = [reader.read(BASE), [reader.emit({ op: 'rest', index: 0 })]]
          reader.emit({ op: 'call', callee, receiver, args, spread: 0, at, end })
        }
      })
    },
  )
}

function readField(node: Field, reader: Reader): void {
  if (node.type.startsWith('TSAbstract')) return
  const key = readKey(node.key, node.computed, reader)
  let value = reader.value(node.value)

  for (const decorator of node.decorators) {
    if (!node.value) value = injected(value === NOTHING ? OPAQUE : value, decorator, reader)
    // In either form, a decorator may turn the field into accessors.
    const args = [reader.received('this'), key]
    const descriptor = decorate(decorator, args, reader)
    const callee = reader.emit({ op: 'external', name: 'Object.defineProperty' })
    reader.emit({
      op: 'call',
      callee,
      args: [...args, descriptor],
      at: decorator.start,
      end: decorator.start,
    })
  }
  if (value !== NOTHING || node.definite) {
    value = typed(value, node.typeAnnotation?.typeAnnotation, reader)
    reader.set(reader.received('this'), key, value, node.key)
  }
}

function readMethod(
  node: ast.MethodDefinition,
  holder: Register,
  receiver: Register,
  reader: Reader,
): void {
  if (node.kind === 'constructor' || !node.value.body) return
  const key = readKey(node.key, node.computed, reader)
  const accessor = node.kind === 'method' ? undefined : node.kind
  const method = readFunction(node.value, reader, { receiver, ...(accessor && { accessor }) })

  // A standard decorator takes the method, and a legacy one its holder, key and descriptor.
  const decorated = node.decorators.reduceRight((original, decorator) => {
    const member = reader.text(accessor ?? 'value')
    const range = { at: decorator.start, end: decorator.end }
    const descriptor = reader.emit({ op: 'object', keys: [member], values: [original], ...range })
    const standard = decorate(decorator, [original, OPAQUE], reader)
    const legacy = decorate(decorator, [holder, key, descriptor], reader)
    const replaced = reader.get(reader.either([descriptor, legacy]), member, decorator)
    return reader.emit({ op: 'replace', value: reader.either([standard, replaced]), original })
  }, method)
  reader.set(holder, key, decorated, node.key)
}

function decorate(decorator: ast.Decorator, args: Register[], reader: Reader): Register {
  const { start: at, end } = decorator.expression
  return reader.emit({
    op: 'call',
    callee: decoratorOf(decorator, reader),
    args,
    kind: 'decorator',
    at,
    end,
  })
}
