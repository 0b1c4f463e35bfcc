/** A type is a class, whose prototype has the methods of its impls. Generic code finds them there. */
import type { FileFacts, SourceSymbol } from '../../../facts.ts'
import { isTestCondition } from '../../../test-code.ts'
import { NO_STEP, type Step } from '../../detail.ts'
import type { Trait, Type } from '../definitions.ts'
import { functionsOf } from '../impls.ts'
import { traitOfOperator } from '../operators.ts'
import { isIteratorMethod } from '../std.ts'
import { isKnownByTraits } from '../trait-calls.ts'
import { isStd, withoutReferences } from '../type.ts'
import type { Call } from '../values.ts'
import { STANDARD_TRAITS } from './carriers.ts'
import { isFollowed, type Writer } from './writer.ts'

export function methodKey(trait: Trait, method: string): string {
  return `${typeof trait === 'string' ? trait : trait.item.name}::${method}`.slice(-64)
}

export function isOfTests(symbol: SourceSymbol | undefined): boolean {
  return symbol?.conditions?.some(isTestCondition) === true
}

export function declareTypes(writer: Writer): void {
  const { carriers } = writer.program
  for (const definition of writer.unit.definitions) {
    const { kind, symbol } = definition.item
    if (kind !== 'struct' && kind !== 'enum') continue
    if (!carriers.isHolder(definition) && !carriers.hasMethods(definition)) continue

    const index = writer.builder.function({ at: 0, end: 0, symbol, classSymbol: symbol }, () => {})
    const prototype = writer.emit({ op: 'object', keys: [], values: [], at: 0, end: 0 })
    writer.set(writer.emit({ op: 'function', index }), writer.text('prototype'), prototype)
  }
}

export function declareMethods(writer: Writer, { symbols }: FileFacts): void {
  const { types, carriers } = writer.program
  for (const scope of writer.unit.scopes) {
    const written = scope.outline.impl?.trait
    if (!written) continue
    const [trait, type] = [types.trait(written, scope), types.selfOf(scope)]
    if (type.kind !== 'named' || !carriers.isFollowedImpl({ trait, scope })) continue

    const prototype = writer.get(writer.symbol(type.definition), writer.text('prototype'))
    const provider = typeof trait === 'string' ? scope : trait.inner!
    for (const name of provider.bindings?.keys() ?? []) {
      const own = functionsOf(scope, name).filter(({ item }) => !isOfTests(symbols[item.symbol]))
      for (const method of own.length > 0 || provider === scope
        ? own
        : functionsOf(provider, name)) {
        if (!method.item.bodiless) {
          writer.set(prototype, writer.text(methodKey(trait, name)), writer.symbol(method))
        }
      }
    }
  }
}

/** Where a step uses a standard trait of a generic value, it runs the impl of whatever flows there. */
export function useTraits(writer: Writer, step: Step, call: Call | undefined): void {
  const [trait, verb] = traitUsedBy(step, call) ?? []
  const of = call?.receiver ?? ('of' in step ? step.of : NO_STEP)
  if (!trait || !STANDARD_TRAITS.has(trait) || !isGeneric(writer.values.type(of))) return

  const value = writer.valueOf(of)
  const isOtherOperand =
    step.kind === 'operator' &&
    step.right !== undefined &&
    withoutReferences(writer.values.type(step.right)) !== withoutReferences(writer.values.type(of))
  if (!isFollowed(value) || isOtherOperand) return
  const key = writer.text(methodKey(trait, STANDARD_TRAITS.get(trait)!)).register
  const callee = writer.register(value)
  writer.emit({
    op: 'call',

    callee,
    key,
    args: [callee],
    action: `${verb} a value`,
    ...writer.range,
  })
}

function traitUsedBy(
  step: Step,
  call: Call | undefined,
): [trait: string, verb: string] | undefined {
  if (call?.name === 'to_string') return ['Display', 'formats']
  if (step.kind === 'use') return step.doubtful ? undefined : [step.trait, 'formats']
  if (step.kind === 'operator') {
    return [
      traitOfOperator(step.operator, step.right === undefined),
      `applies \`${step.operator}\` to`,
    ]
  }
  const isIterating = call
    ? isIteratorMethod(call.name) && !/size_hint|rev|back|^rf|^m(?:in|ax)$/.test(call.name)
    : step.kind === 'element'
  return isIterating ? ['Iterator', 'iterates over'] : undefined
}

function isGeneric(outer: Type): boolean {
  const type = withoutReferences(outer)
  return isKnownByTraits(isStd(type, 'Box', 'Rc', 'Arc') ? (type.args[0] ?? type) : type)
}
