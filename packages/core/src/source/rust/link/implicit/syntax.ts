/** Operators, indexing, dereferencing, `for`, `.await`, formatting, and the first use of a lazy static. */
import {
  ANY_TRAIT,
  type At,
  type MacroCall,
  NO_STEP,
  type Operation,
  type Step,
  type StepIndex,
} from '../../detail.ts'
import { refOf, type Scope, type Type, UNKNOWN } from '../definitions.ts'
import type { Impl } from '../impls.ts'
import { associatedOf } from '../iteration.ts'
import { COMPARISONS, overloadsOf, traitOfOperator } from '../operators.ts'
import { resolveWritten } from '../path-calls.ts'
import { isStdMethod } from '../std-methods.ts'
import { isLazy } from '../std-results.ts'
import { headOf, partsOf, referenceTo, unify, withoutReferences } from '../type.ts'
import { typeOfHint, type Values } from '../values.ts'
import type { Collector, Occasion } from './collector.ts'
import { DEPENDENCY_TRAITS, methodsOf, type Use } from './trait-runs.ts'

/** Standard methods that are sure to take `&mut self`, and those that may. */
const CHANGES = /^(?:push|pop|insert|remove|clear|extend|sort|retain|truncate|drain)|_mut$/
const MAY_CHANGE =
  /^(?:take|replace|set|next|write|read|flush|swap|append|re[sv]|dedup|fill|split_off|entry|get_or|make_|rotate|copy_|clone_from|shrink|by_ref)/

type Access = 'change' | 'unknown'

export function findSyntaxCalls(found: Collector): void {
  const { values, unit } = found
  const accesses = findAccesses(values)

  for (const [index, step] of values.steps.entries()) {
    const access = accesses.get(index)
    for (const type of values.passed.get(index) ?? []) {
      addDereference(found, placeOf(values, step, index), type, access)
    }

    if (step.kind === 'operator') {
      addOperator(found, step, index, access)
    } else if (step.kind === 'element') {
      addIteration(
        found,
        { at: step.at, verb: 'iterates over', isCertain: true },
        step.of,
        unit.scopes[step.scope],
      )
    } else if (step.kind === 'await') {
      addAwait(found, step.at, step.of)
    } else if (step.kind === 'macro') {
      addExpansion(found, step)
    } else if (step.kind === 'use') {
      addMacroUse(found, step)
    } else if (step.kind === 'constant') {
      addFirstUse(found, step.at, index)
    } else if (
      (step.kind === 'dereference' || step.kind === 'field') &&
      values.type(step.of) === UNKNOWN
    ) {
      addPossibleDereference(found, step.at, step.of, step.kind === 'field' ? step.name : undefined)
    } else if (step.kind === 'method' && values.type(step.of) === UNKNOWN) {
      const call = values.calls.get(index)
      if (call) addPossibleDereference(found, call.at, step.of, call.name)
    }
  }
}

function placeOf(values: Values, step: Step, index: StepIndex): At {
  return 'at' in step ? step.at : values.calls.get(index)!.at
}

/** The places that are changed, which go through `DerefMut` and `IndexMut`. Others are only read. */
function findAccesses({ steps, calls }: Values): Map<StepIndex, Access> {
  const accesses = new Map<StepIndex, Access>()
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index]
    const call = calls.get(index)
    if (call && call.receiver !== NO_STEP) {
      const own = call.callee?.signature?.definition.item.receiver
      const mayChange =
        call.link.targets.length > 0 || MAY_CHANGE.test(call.name) || !isStdMethod(call.name)
      if (own ? own === 'mutable' : call.link.targets.length === 0 && CHANGES.test(call.name)) {
        accesses.set(index, 'change').set(call.receiver, 'change')
      } else if (!own && mayChange) {
        accesses.set(index, 'unknown').set(call.receiver, 'unknown')
      } else {
        accesses.delete(index)
      }
    } else if (step.kind === 'assign') {
      accesses.set(step.into, 'change')
    } else if (step.kind === 'borrow mutably' || (step.kind === 'operator' && isAssigning(step))) {
      accesses.set(step.of, 'change')
    } else if (
      step.kind === 'field' ||
      step.kind === 'dereference' ||
      (step.kind === 'operator' && step.operator === '[]')
    ) {
      if (accesses.has(index)) accesses.set(step.of, accesses.get(index)!)
    }
  }
  return accesses
}

function isAssigning({ operator }: Operation): boolean {
  return operator.endsWith('=') && !COMPARISONS.has(operator)
}

export function addDereference(found: Collector, at: At, type: Type, access?: Access): void {
  const hasBoth = found.program.impls
    .implsOf(headOf(type))
    .some(({ trait }) => trait === 'DerefMut')
  const occasion = { at, verb: 'dereferences', isCertain: !hasBoth || access !== 'unknown' }
  const methods = found.program.impls.implsOf(headOf(type)).flatMap((impl) => {
    if (impl.trait === 'Deref') {
      return hasBoth && access === 'change' ? [] : methodsOf(impl, ['deref'])
    }
    return impl.trait === 'DerefMut' && access ? methodsOf(impl, ['deref_mut']) : []
  })
  found.addOneOf(occasion, type, methods)
}

/** On a value of unknown type, a member that its type lacks may lie behind `Deref`. */
function addPossibleDereference(found: Collector, at: At, of: StepIndex, member?: string): void {
  const { impls, traitRuns } = found.program
  if (!traitRuns.isWritten('Deref')) return
  for (const hint of found.values.hints(of)) {
    const isOwn =
      member !== undefined &&
      (hint.item.fields?.some(({ name }) => name === member) ||
        impls.members(hint, member).length > 0)
    if (isOwn) continue
    const occasion = { at, verb: 'dereferences', isCertain: false }
    found.useType(occasion, ['Deref', 'deref'], typeOfHint(hint))
    found.useType(occasion, ['DerefMut', 'deref_mut'], typeOfHint(hint))
  }
}

function addOperator(found: Collector, step: Operation, index: StepIndex, access?: Access): void {
  const { program, values } = found
  const { operator, of, right, at } = step
  const occasion = {
    at,
    verb: operator === '[]' ? 'indexes' : `applies \`${operator}\` to`,
    isCertain: true,
  }
  if (values.isFragment(of) && (right === undefined || operator === '[]' || right !== NO_STEP)) {
    const used = traitOfOperator(operator, right === undefined)
    found.addShared(
      { ...occasion, verb: `${occasion.verb} a value` },
      operator,
      program.traitRuns.ofAnyType(found.unit.crates[0], [used]),
    )
  }
  const comparison = right === undefined ? undefined : COMPARISONS.get(operator)
  if (comparison) return addComparison(found, { ...occasion, verb: 'compares' }, comparison, step)

  const trait = traitOfOperator(operator, right === undefined)
  const left = values.type(of)
  const known = values.overloads.get(index)?.map(({ impl }) => impl)
  const possible = (operand: StepIndex | undefined): Type[] =>
    withoutReferences(values.type(operand)) === UNKNOWN
      ? [
          UNKNOWN,
          ...values
            .hints(operand ?? NO_STEP)
            .map(typeOfHint)
            .flatMap((type) => [type, referenceTo(type, false)]),
        ]
      : [values.type(operand)]
  if (!program.traitRuns.isWritten(trait)) return
  const impls =
    known ??
    possible(of).flatMap((one) =>
      possible(right).flatMap((other) =>
        overloadsOf(program, trait, one, other).map(({ impl }) => impl),
      ),
    )

  const chosen = operator === '[]' && access ? withIndexMut(found, impls, access) : impls
  const subject =
    withoutReferences(left).kind === 'named' || right === undefined ? left : values.type(right)
  const methods = [...new Set(chosen)].flatMap((impl) => methodsOf(impl, []))
  found.addOneOf(
    { ...occasion, isCertain: known !== undefined },
    operator === '[]' ? left : subject,
    methods,
  )
  if (!known) return found.addMadeByMacros(occasion, trait, [left, values.type(right)])
  // A generic impl may apply the operator to its arguments.
  for (const part of partsOf(left)) {
    if (headOf(part) !== headOf(left)) {
      found.useType({ ...occasion, isCertain: false }, [trait], part)
    }
  }
}

function withIndexMut({ program }: Collector, impls: Impl[], access: Access): Impl[] {
  const keyOf = ({ scope }: Impl): string => JSON.stringify(scope!.outline.impl!.trait!.args)
  return impls.flatMap((impl) => {
    const all = program.impls.implsOf(headOf(impl.type)).filter(({ trait }) => trait === 'IndexMut')
    const same = all.filter((other) => keyOf(other) === keyOf(impl))
    const changing = same.length > 0 ? same : all
    return access === 'change' && changing.length > 0 ? changing : [impl, ...changing]
  })
}

function addComparison(
  found: Collector,
  occasion: Occasion,
  use: Use,
  { of, right }: Operation,
): void {
  const { program, values } = found
  const [trait, ...names] = use
  if (!program.traitRuns.isWritten(trait)) return

  const [left, other] = [of, right].map((operand) => withoutReferences(values.type(operand)))
  const isMixed = left !== UNKNOWN && other !== UNKNOWN && headOf(left) !== headOf(other)
  const overloads = overloadsOf(program, trait, left, other)
  const isWithLiteral =
    right === NO_STEP && overloads.some(({ impl }) => impl.scope!.outline.impl!.trait!.args)
  if (
    isMixed ||
    isWithLiteral ||
    (overloads.length > 0 && left.kind === 'named' && left.args.length === 0 && other !== UNKNOWN)
  ) {
    const methods = overloads.flatMap(({ impl }) => methodsOf(impl, names))
    if (methods.length > 0 || left.kind === 'named') {
      return found.addOneOf(occasion, left.kind === 'named' ? left : other, methods)
    }
  }

  // Contents are compared only where both sides have the same.
  const isAlike = (a: Type, b: Type): boolean =>
    a.kind === 'named'
      ? b.kind !== 'named' || a.variant === b.variant
      : a.kind === 'foreign' && b.kind === 'foreign' && a.isFilled === b.isFilled
  const isBare = (type: Type): boolean =>
    type.kind === 'named' && type.variant !== undefined && !type.variant.item.fields
  const subject = left === UNKNOWN || isBare(other) ? right! : of
  const isCertain = isBare(other) || (left !== UNKNOWN && isAlike(left, other))
  found.useValue({ ...occasion, isCertain }, use, subject)
}

export function addIteration(
  found: Collector,
  occasion: Occasion,
  of: StepIndex,
  scope: Scope,
): void {
  const { program, values } = found
  if (values.isFragment(of)) {
    const link = program.traitRuns.ofAnyType(found.unit.crates[0], ['Iterator', 'next'])
    found.addShared({ ...occasion, verb: 'iterates over a value' }, 'next', link)
  }
  const known = values.type(of)
  const hinted = withoutReferences(known) === UNKNOWN ? values.hints(of).map(typeOfHint) : []

  for (const type of [known, ...hinted]) {
    const here = { ...occasion, isCertain: occasion.isCertain && type === known }
    const fits = ({ trait, type: own }: Impl): boolean =>
      trait === 'IntoIterator' && (type !== known || unify(own, type, new Map()))
    const impls =
      withoutReferences(type).kind === 'named'
        ? program.impls.implsOf(headOf(type)).filter(fits)
        : []
    found.addOneOf(
      here,
      type,
      impls.flatMap((impl) => methodsOf(impl, ['into_iter'])),
    )

    const iterators = impls.map((impl) => program.types.associated(impl.scope!, 'IntoIter'))
    for (const iterator of impls.length > 0 ? iterators : [type]) {
      found.useType(here, ['Iterator', 'next'], iterator, scope)
      if (iterator !== type) found.useType(here, ['Drop', 'drop'], iterator)
    }
  }
}

function addAwait(found: Collector, at: At, of: StepIndex): void {
  const occasion = { at, verb: 'awaits', isCertain: true }
  const type = found.values.type(of)
  const future =
    type.kind === 'named' && associatedOf(found.program, type, 'IntoFuture', 'IntoFuture')
  found.useValue(occasion, ['IntoFuture', 'into_future'], of)
  found.useValue(occasion, ['Future', 'poll'], of, undefined, future || type)
}

function addMacroUse(
  found: Collector,
  { trait, of, at, scope, doubtful }: Step & { kind: 'use' },
): void {
  const use = (verb: string, ...names: Use): void =>
    found.useValue({ at, verb, isCertain: !doubtful }, names, of, found.unit.scopes[scope])

  if (trait === 'Clone') return use('clones', trait, 'clone')
  if (trait === ANY_TRAIT) {
    for (const one of ['Display', 'Debug', DEPENDENCY_TRAITS]) use('hands a macro', one)
    return
  }
  if (trait !== 'Write') return use('formats', trait, 'fmt')
  use('writes to', 'fmt::Write', 'write_fmt', 'write_str')
  use('writes to', 'io::Write', 'write_fmt', 'write_all', 'write')
}

function addExpansion(found: Collector, step: MacroCall): void {
  const { program, unit } = found
  const { at, names, paths = [] } = step
  const scope = unit.scopes[step.scope]
  if (!program.impls.macros.has(names.at(-1)!)) return
  // An import from a dependency hides the project's macro of that name.
  const isNamed = names.length > 1 || unit.imports.some(({ use }) => use.alias === names[0])
  if (isNamed && program.names.path(scope, names, 'value')[0]?.is === 'foreign') return

  const arms = program.impls.macros.armsFor(step, scope, isNamed)
  const occasion = { at, verb: 'expands a macro', isCertain: !step.doubtful }
  found.addSymbols(
    occasion,
    `${names.at(-1)}!`,
    arms.map(({ symbol }) => symbol),
  )

  const does = (what: string): boolean => arms.some(({ arm }) => arm.fragments === what)
  const isCertain = occasion.isCertain && arms.length === 1 && paths.length === 1 && does('called')
  for (const path of paths) {
    const name = path.at(-1)!
    const handing = { at, verb: 'hands a macro a name', isCertain: false }
    if (arms.some(({ arm }) => arm.callsMembers)) {
      found.addShared(handing, name, program.associatedNamed(name))
    }
    if (!does('called') && !does('handed')) continue
    const { link, signature } = resolveWritten(
      program,
      { kind: 'path', names: path },
      scope,
      'value',
    )
    if (signature?.definition.item.kind === 'function') {
      found.addSymbols({ ...handing, isCertain }, name, link.targets)
    }
  }
}

/** Whoever comes first runs the initializer, whose calls are those of the static's symbol. */
function addFirstUse(found: Collector, at: At, index: StepIndex): void {
  const definition = found.values.constants.get(index)?.signature?.definition
  const type = found.values.type(index)
  if (definition?.item.kind !== 'value' || !isLazy(type)) return
  // The functions that an initializer stores count as its own, though it may run none.
  const isCertain = !found.program.carriers.holdsFunctions(type)
  found.addSymbols({ at, verb: 'uses a lazy static', isCertain }, definition.item.name, [
    refOf(definition),
  ])
}
