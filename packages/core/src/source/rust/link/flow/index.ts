/**
 * Writes a file's value flow. It is made while linking, since only types tell which values can hold
 * a function or a trait object, and what a method's name means.
 */
import { type FileFacts, NO_SYMBOL } from '../../../facts.ts'
import type { FlowFacts } from '../../../flow.ts'

import { type Entry, NO_STEP, type PatternPart, type Step, type StepIndex } from '../../detail.ts'
import { type Definition, type Type, type Unit, UNKNOWN } from '../definitions.ts'

import { resolveWritten } from '../path-calls.ts'
import type { Program } from '../program.ts'
import { isRange } from '../std-results.ts'
import { isStd, withoutReferences } from '../type.ts'
import type { Values } from '../values.ts'
import { fieldKey, loseAll, orDefault, runsInPlace, writeCall } from './calls.ts'
import { followDeferred } from './deferred.ts'
import { givenBy, itemsOf, keyOf } from './library.ts'
import { declareMethods, declareTypes, isOfTests, useTraits } from './traits.ts'
import { ANYTHING, definitionIn, EMPTY, isFollowed, rangeOf, type Value, Writer } from './writer.ts'

export function writeFlow(
  program: Program,
  unit: Unit,
  facts: FileFacts,
  values: Values,
): FlowFacts {
  const writer = new Writer(program, unit, values)
  declareTypes(writer)
  const code = new Code(writer, facts)
  for (const [index, step] of values.steps.entries()) code.add(step, index)
  declareMethods(writer, facts)
  return { functions: writer.builder.functions, texts: writer.builder.texts }
}

/** A function, closure or initializer whose steps are being written. */
interface Open {
  entry: Entry
  /** The function that instructions went to before it. */
  outer: number
  /** Absent if it has no function of its own. */
  index?: number
  results: Value[]
}

class Code {
  readonly #writer: Writer
  readonly #facts: FileFacts
  readonly #open: Open[] = []
  /** The steps that stand for a variable that is changed. */
  readonly #changed = new Set<StepIndex>()
  /** How many of the open pieces of code are those of a test, or inside one. */
  #skipped = 0

  constructor(writer: Writer, facts: FileFacts) {
    this.#writer = writer
    this.#facts = facts
    const { values } = writer
    for (const step of values.steps) {
      if (step.kind === 'assign') this.#changed.add(values.variable(step.into))
      else if (step.kind === 'borrow mutably') this.#changed.add(values.variable(step.of))
      else if (step.kind === 'method' && isStd(values.type(step.of), 'Option')) {
        this.#changed.add(values.variable(step.of))
      }
    }
  }

  add(step: Step, index: StepIndex): void {
    const writer = this.#writer
    if (
      step.kind === 'enter' &&
      (this.#skipped > 0 || isOfTests(this.#facts.symbols[step.symbol]))
    ) {
      this.#skipped++
    }
    if (this.#skipped > 0) {
      if (step.kind === 'leave' || step.kind === 'closure') this.#skipped--
      return
    }

    const call = writer.values.calls.get(index)
    const at = call?.at ?? ('at' in step ? step.at : undefined)
    if (at) writer.range = rangeOf(at)
    if ('scope' in step) writer.scope = writer.unit.scopes[step.scope]

    const type = writer.values.type(index)
    const value = call ? writeCall(writer, call, type) : this.#write(step, index, type)
    useTraits(writer, step, call)
    followDeferred(writer, step, index, () => this.#around())
    const isVariable =
      this.#changed.has(index) && !isPlace(step) && writer.program.carriers.mayCarry(type)
    // A guard, or another reference, is changed where it points.
    writer.written[index] = isVariable && !value.place ? writer.variable(value) : value
  }

  #write(step: Step, index: StepIndex, type: Type): Value {
    const writer = this.#writer
    const { values } = writer
    switch (step.kind) {
      case 'enter':
        return this.#enter(step)
      case 'leave':
        return this.#leave()
      case 'closure':
        this.#open.at(-1)!.results.push(writer.coerced(step.of))
        return this.#leave()
      case 'return':
        this.#open.at(-1)?.results.push(this.#into(step.of, values.type(step.into)))
        return ANYTHING
      case 'assign':
        if (this.#mayCarry(values.type(step.into))) {
          writer.assign(
            writer.valueOf(step.into),
            this.#into(step.of, values.type(step.into)),
            values.type(step.of),
          )
        }
        return ANYTHING
      case 'lose':
        loseAll(writer, writer.valueOf(step.of), values.type(step.of))
        return ANYTHING
      case 'typed':
        return step.text === undefined ? ANYTHING : writer.text(step.text)
      case 'declared':
        if (step.parameter !== undefined) return this.#parameter(step.parameter, type)
        return step.of === NO_STEP && this.#changed.has(index)
          ? EMPTY
          : writer.either([this.#into(step.of, type)])
      case 'given':
        return this.#parameter(step.index, type)
      case 'constant':
        return this.#constant(step.path.names, index, type)
      case 'field':
        return this.#field(step.of, step.name, index, type)
      case 'part':
        return this.#part(step, type)
      case 'operator': {
        const object = writer.valueOf(step.of)
        const isOwn = values.overloads.has(index) || values.passed.has(index)
        if (step.operator !== '[]' || isOwn || !isFollowed(object)) return ANYTHING
        if (isRange(values.type(step.right))) {
          return writer.list([writer.oneOf(writer.each(object)), ANYTHING])
        }
        return writer.get(
          object,
          step.position ? writer.text(step.position) : keyOf(writer.valueOf(step.right)),
        )
      }
      case 'element':
        return itemsOf(writer, writer.valueOf(step.of), values.type(step.of))
      case 'tuple':
        return writer.tuple(
          step.parts.map((part) =>
            isStd(values.type(part), 'Box', 'Rc', 'Arc')
              ? writer.coerced(part)
              : writer.valueOf(part),
          ),
        )
      case 'array':
      case 'vector': {
        // Values of one type of the project need not say which it is.
        const isUniform = 'args' in type && type.args[0].kind === 'named'
        const parts = step.parts.map((part) =>
          isUniform ? writer.valueOf(part) : writer.coerced(part),
        )
        return parts.some(isFollowed) || (parts.length === 0 && this.#mayCarry(type))
          ? writer.list(parts)
          : ANYTHING
      }
      case 'either':
        return writer.either(step.parts.map((part) => this.#into(part, type)))
      case 'borrow mutably':
        return this.#lend(step.of)
      case 'dereference':
      case 'await':
        return values.type(step.of).kind === 'named' ? ANYTHING : writer.valueOf(step.of)
      case 'borrow':
      case 'later':
      case 'try':
        return writer.valueOf(step.of)
      default:
        return ANYTHING
    }
  }

  #mayCarry(type: Type): boolean {
    return this.#writer.program.carriers.mayCarry(type)
  }

  /** The value of a step where a value of `type` is wanted. */
  #into(of: StepIndex, type: Type): Value {
    const isCoerced = !definitionIn(type) && this.#mayCarry(type)
    return (
      orDefault(this.#writer, of, type) ??
      (isCoerced ? this.#writer.coerced(of, type !== UNKNOWN) : this.#writer.valueOf(of))
    )
  }

  #enter(entry: Entry): Value {
    const writer = this.#writer
    const { what, symbol, start: at, end, call } = entry
    const open: Open = { entry, outer: writer.builder.current, results: [] }
    this.#open.push(open)
    if (what === 'initializer') {
      writer.builder.current = 0
    } else if (call === undefined || !runsInPlace(writer.values.begun.get(call)!)) {
      writer.begin({
        parent: what === 'closure' ? open.outer : 0,
        at,
        end,
        ...(symbol !== NO_SYMBOL && { symbol }),
      })
      open.index = writer.builder.current
    }
    return ANYTHING
  }

  #leave(): Value {
    const writer = this.#writer
    const { builder } = writer
    const { entry, outer, index, results } = this.#open.pop()!
    let value = results.length > 0 ? writer.either(results) : ANYTHING

    if (index !== undefined) {
      writer.emit({ op: 'return', value: writer.register(value) })
      builder.current = builder.functions[index].parent
      value = writer.emit({ op: 'function', index })
    } else if (entry.what === 'initializer') {
      const definition = this.#definitions().get(entry.symbol)!
      if (this.#mayCarry(writer.program.types.declared(definition))) {
        writer.assign(writer.static(definition), value, UNKNOWN)
      }
      // Generic code names it by its trait.
      if (definition.scope.outline.impl?.trait || definition.scope.owner) {
        loseAll(writer, value, writer.program.types.declared(definition))
      }
    }
    builder.current = outer
    return value
  }

  /** The nearest function that has a name. */
  #around(): Value {
    const symbol = this.#open.findLast(({ entry }) => entry.what !== 'closure')?.entry.symbol
    const definition = this.#definitions().get(symbol ?? NO_SYMBOL)
    return definition?.item.kind === 'function' ? this.#writer.symbol(definition) : EMPTY
  }

  #bySymbol: Map<number, Definition> | undefined
  #definitions(): Map<number, Definition> {
    return (this.#bySymbol ??= new Map(
      this.#writer.unit.definitions.map((one) => [one.item.symbol, one]),
    ))
  }

  #parameter(index: number, type: Type): Value {
    const writer = this.#writer
    const open = this.#open.at(-1)!
    if (open.index === undefined) {
      return givenBy(writer, writer.values.begun.get(open.entry.call!)!, index)
    }
    if (this.#mayCarry(type)) return writer.emit({ op: 'parameter', index })
    return isStd(withoutReferences(type), 'str', 'String')
      ? { ...writer.emit({ op: 'parameter', index }), isText: true }
      : ANYTHING
  }

  #constant(names: readonly string[], index: StepIndex, type: Type): Value {
    const writer = this.#writer
    const { signature, link, constructs } = writer.values.constants.get(index)!
    if (signature?.definition.item.kind === 'value') {
      return this.#mayCarry(type) ? writer.static(signature.definition) : ANYTHING
    }
    if (names.at(-1) === 'None') return EMPTY
    const functions =
      constructs || link.byName
        ? []
        : writer.program.definitionsOf(link).filter(({ item }) => item.kind === 'function')
    if (functions.length === 0) return ANYTHING
    const symbols = writer.either(functions.map((one) => writer.symbol(one)))
    if (link.status === 'resolved') return symbols
    writer.lose(symbols, type)
    return ANYTHING
  }

  #field(of: StepIndex, name: string, index: StepIndex, type: Type): Value {
    const writer = this.#writer
    if (!this.#mayCarry(type)) return ANYTHING
    const object = writer.valueOf(of)
    const owner = writer.values.passed.has(index) ? undefined : definitionIn(writer.values.type(of))
    if (owner) return this.#member(object, owner, name)
    if (object.parts || isStd(withoutReferences(writer.values.type(of)), '()')) {
      return writer.part(object, name)
    }

    // On a value of unknown type, it may be the field of any type that went into the value.
    const passed = writer.values.passed.get(index)?.at(-1)
    const target = passed && definitionIn(writer.program.impls.derefTarget(passed) ?? UNKNOWN)
    const owners = (target ? [target] : writer.values.hints(of)).filter(
      (one) =>
        writer.program.carriers.isHolder(one) &&
        one.item.fields?.some((field) => field.name === name),
    )
    const objects = owners.map((one) => writer.typed(passed ? ANYTHING : object, one))
    if (objects.length === 0 && (passed || !isFollowed(object))) return ANYTHING
    return writer.get(objects.length > 0 ? writer.either(objects) : object, writer.text(name))
  }

  /** Where the object is not known, it may be any of its type. */
  #member(object: Value, owner: Definition, key: string): Value {
    const writer = this.#writer
    if (!writer.program.carriers.isHolder(owner)) return ANYTHING
    return writer.get(writer.typed(object, owner), writer.text(key))
  }

  #part({ of, pattern, name, scope }: PatternPart, type: Type): Value {
    const writer = this.#writer
    const whole = writer.valueOf(of)
    if (!this.#mayCarry(type) && !whole.parts) return ANYTHING
    if (name === '[]') return writer.oneOf(writer.each(whole))
    if (!pattern) return writer.part(whole, name)

    const { constructs } = resolveWritten(
      writer.program,
      pattern,
      writer.unit.scopes[scope],
      'type',
    )
    if (!constructs) return /^(?:Some|Ok)$/.test(pattern.names.at(-1)!) ? whole : ANYTHING
    return this.#member(whole, constructs.type.definition, fieldKey(constructs.shape, name))
  }

  /** Whoever gets `&mut` of a function or a trait object may put another in its place. */
  #lend(of: StepIndex): Value {
    const writer = this.#writer
    const value = writer.valueOf(of)
    const type = writer.values.type(of)
    const isReplaceable =
      isStd(type, 'fn', 'Box', 'Rc', 'Arc', 'Option') || type.kind === 'reference'
    if (value.place && isReplaceable && !definitionIn(type)) writer.assign(value, ANYTHING, type)
    return value
  }
}

function isPlace({ kind }: Step): boolean {
  return kind === 'field' || kind === 'dereference' || kind === 'operator'
}
