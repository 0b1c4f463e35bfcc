/** The flow through one call: of a constructor, a function of the project, a value or a library. */
import { NO_STEP, type StepIndex } from '../../detail.ts'
import { type Definition, type NamedType, type Type, UNKNOWN } from '../definitions.ts'
import { declaredTypes } from '../signatures.ts'
import { isLazy } from '../std-results.ts'
import { isStd, withoutReferences } from '../type.ts'
import type { Call } from '../values.ts'
import { ANY_KEY, emptyOf, standardCall, STORING } from './library.ts'
import { methodKey } from './traits.ts'
import { ANYTHING, definitionIn, isFollowed, type Value, type Writer } from './writer.ts'

/** Whether a closure that is written as an argument is part of the code around it. */
export function runsInPlace({ step, name, link, callee }: Call): boolean {
  if (step.kind === 'local call' || (link.targets.length > 0 && !callee?.foreignOwner)) return false
  return !STORING.test(name) || isLazy(callee?.foreignOwner ?? UNKNOWN)
}

export function fieldKey(shape: Definition, field: string): string {
  return (shape.item.kind === 'variant' ? `${shape.item.name}.${field}` : field).slice(-64)
}

export function writeCall(writer: Writer, call: Call, result: Type): Value {
  const { step, callee, link } = call
  const definition = callee?.signature?.definition
  if (call.isReference) {
    if (step.kind === 'local call') return writer.valueOf(step.of)
    return definition && link.status === 'resolved' ? writer.symbol(definition) : ANYTHING
  }
  if (callee?.constructs) return construct(writer, call, callee.constructs)
  if (step.kind === 'local call') return callValue(writer, call, writer.valueOf(step.of), step.of)
  if (definition?.item.kind === 'value') {
    return callValue(writer, call, writer.static(definition), NO_STEP)
  }
  // A constant of a generic type.
  if (
    step.kind === 'call' &&
    !callee?.signature &&
    link.status === 'unresolved' &&
    /^[A-Z][A-Z_\d]+$/.test(call.name)
  ) {
    return callValue(writer, call, ANYTHING, NO_STEP)
  }
  if (definition || (link.targets.length > 0 && !link.partial && !link.byName)) {
    return callOwn(writer, call, result)
  }

  // Most calls have nothing to do with functions.
  const isIdle = ![call.receiver, ...call.arguments].some(
    (one) => writer.valueOf(one) !== ANYTHING || writer.values.isOfProject(one),
  )
  if (isIdle && call.receiver !== NO_STEP) return ANYTHING

  const isStandard =
    link.targets.length === 0 || callee?.foreignOwner !== undefined || call.name === 'default'
  return (
    (isStandard ? standardCall(writer, call, result) : undefined) ??
    callUnknown(writer, call, result)
  )
}

function construct(
  writer: Writer,
  call: Call,
  { type, shape }: { type: NamedType; shape: Definition },
): Value {
  const { carriers } = writer.program
  if (!carriers.isHolder(type.definition)) {
    for (const one of call.arguments) loseAll(writer, writer.valueOf(one), writer.values.type(one))
    return ANYTHING
  }
  const declared = declaredTypes(writer.program, call)
  const fields = call.arguments.flatMap((argument, position) => {
    const stated = declared[position] ?? UNKNOWN
    if (!carriers.mayCarry(stated)) return []

    const name = ('fields' in call.step && call.step.fields![position]) || String(position)
    return {
      name,
      value: orDefault(writer, argument, stated) ?? writer.coerced(argument, !definitionIn(stated)),
    }
  })

  const instance = writer.instance(type.definition)
  for (const { name, value } of fields) {
    if (name !== '..') {
      writer.set(instance, writer.text(fieldKey(shape, name)), value)
      continue
    }
    const except = fields.map((field) => writer.text(field.name).register)
    const from = writer.typed(value, type.definition).register
    writer.emit({ op: 'copy', object: instance.register, from, except, ...writer.range })
  }
  return instance
}

/** `Default::default()` knows its type only from where it goes. */
export function orDefault(writer: Writer, of: StepIndex, type: Type): Value | undefined {
  const isDefault =
    writer.values.calls.get(of)?.name === 'default' && !isFollowed(writer.valueOf(of))
  return isDefault ? emptyOf(writer, type) : undefined
}

function emitCall(writer: Writer, { step }: Call, callee: Value, given: readonly Value[]): Value {
  const [register, ...args] = [callee, ...given].map((one) => writer.register(one))
  return writer.emit({ op: 'call', callee: register, args, site: step.site, ...writer.range })
}

function callValue(writer: Writer, call: Call, callee: Value, of: StepIndex): Value {
  const given = call.arguments.map((argument) => writer.coerced(argument))
  // Whoever hands a function in answers for it.
  const source = writer.values.steps[writer.values.variable(of)]
  const isHandedIn = source?.kind === 'declared' && source.parameter !== undefined
  return emitCall(
    writer,
    call,
    isHandedIn || source?.kind === 'closure' ? callee : writer.orLost(callee, given.length),
    given,
  )
}

function callOwn(writer: Writer, call: Call, result: Type): Value {
  const { program, values } = writer
  const { receiver, link, callee, name } = call
  const definition = callee?.signature?.definition
  const declared = declaredTypes(program, call)
  const scope = definition?.inner ?? definition?.scope
  const isGeneric = (type?: Type): boolean => !!type && program.carriers.dispatchesOn(type, scope!)

  const given = call.arguments.map((one, at) =>
    isGeneric(declared[at]) ? writer.coerced(one, true) : writer.valueOf(one),
  )
  const trait = definition?.scope.owner?.item.kind === 'trait' ? definition.scope.owner : undefined
  if (receiver !== NO_STEP) {
    // Behind `Deref`, the receiver is another value.
    const isDirect = !values.passed.has(call.index)
    const self =
      trait && link.status === 'resolved'
        ? writer.coerced(receiver, true)
        : writer.valueOf(receiver)
    given.unshift(isDirect ? self : ANYTHING)
  }

  const hasKey = given.some(({ register, isText }) => isText && register < 0)
  if (
    !given.some(isFollowed) &&
    !(hasKey && link.status === 'resolved') &&
    !program.carriers.mayCarry(result)
  ) {
    return ANYTHING
  }

  // A blanket impl, or one for a library's type, is on no prototype.
  const isDispatched =
    trait &&
    definition!.item.receiver &&
    link.status === 'ambiguous' &&
    isFollowed(given[0] ?? ANYTHING) &&
    program.carriers.isFollowedTrait(trait)
  const target = isDispatched ? writer.get(given[0], writer.text(methodKey(trait, name))) : ANYTHING
  const value = emitCall(writer, call, target, given)
  return program.carriers.mayCarry(result) ? value : ANYTHING
}

/** It may run the functions that it is given, keep them, or give back what its receiver holds. */
function callUnknown(writer: Writer, call: Call, result: Type): Value {
  const { program, values } = writer
  const { receiver, link, name } = call
  const isInPlace = (one: StepIndex): boolean =>
    values.steps[one]?.kind === 'closure' && runsInPlace(call)
  const self = writer.valueOf(receiver)
  const type = values.type(receiver)

  for (const one of call.arguments) {
    const kept = isInPlace(one)
      ? (values.type(one) as Type & { args: Type[] }).args[0]
      : values.type(one)
    if (isInPlace(one) || STORING.test(name) || !isStd(kept, 'fn')) {
      loseAll(writer, writer.valueOf(one), kept)
    }
  }
  if (isFollowed(self) && withoutReferences(type).kind !== 'named') {
    if (program.carriers.mayCarry(result)) loseAll(writer, self, type)
    // It may also put something in, or move what is there.
    if (link.targets.length === 0) writer.set(self, ANY_KEY, ANYTHING)
  }

  const given = call.arguments.map((one) => (isInPlace(one) ? ANYTHING : writer.valueOf(one)))
  if (link.targets.length > 0 && receiver !== NO_STEP) {
    given.unshift(program.carriers.arityIn(type, writer.scope) === undefined ? self : ANYTHING)
  }
  if (!given.some(isFollowed)) return ANYTHING
  return writer.either([emitCall(writer, call, ANYTHING, given), ANYTHING])
}

export function loseAll(writer: Writer, value: Value, type: Type): void {
  if (!isFollowed(value) || withoutReferences(type).kind === 'named') return
  writer.lose(isStd(type, 'fn') ? value : writer.either([value, writer.each(value)]), type)
}
