/**
 * A library or a generic function runs the project's code through the traits of what it is given.
 * The code that hands the value over answers for that, as it does for a function that it hands on.
 */
import { type At, NO_STEP, type StepIndex } from '../../detail.ts'
import { type Bound, type Type, UNKNOWN } from '../definitions.ts'
import { bindArguments, declaredTypes } from '../signatures.ts'
import { isStdMethod } from '../std-methods.ts'
import { isSequence, ITERATOR, payloadOf } from '../std-results.ts'
import { isIteratorMethod, UNIVERSAL_METHODS } from '../std.ts'
import { isStd, partsOf, withoutReferences } from '../type.ts'
import type { Call } from '../values.ts'
import type { Collector, Occasion } from './collector.ts'
import { addConversion } from './from.ts'
import { addIteration } from './syntax.ts'
import { DEPENDENCY_TRAITS, type Use } from './trait-runs.ts'

/** Standard methods that use a trait of the receiver itself, each with its verb. */
const OF_RECEIVER: [names: RegExp, verb: string, use: Use][] = [
  [/^to_string$/, 'formats', ['Display', 'fmt']],
  [/^(?:clone|clone_from|to_owned|to_vec|into_owned)$/, 'clones', ['Clone', 'clone']],
  [/^(?:eq|ne)$/, 'compares', ['PartialEq', 'eq']],
  [/^(?:partial_cmp|lt|le|gt|ge)$/, 'compares', ['PartialOrd', 'partial_cmp']],
  [/^cmp$/, 'compares', ['Ord', 'cmp']],
  [/^hash$/, 'hashes', ['Hash', 'hash']],
  [/^write_(?:all|fmt|vectored)$/, 'writes to', ['io::Write', 'write']],
  [/^write_(?:char|fmt)$/, 'writes to', ['fmt::Write', 'write_str']],
  [/^(?:read_\w+|bytes|lines)$/, 'reads', ['Read', 'read']],
]

/** Those that use a trait of the elements, if there are any. */
const OF_ELEMENTS: [names: RegExp, verb: string, ...uses: Use[]][] = [
  [
    /^(?:cloned|resize|extend_from_slice|fill|repeat|concat|join|to_mut|make_mut|unwrap_or_clone)$/,
    'clones',
    ['Clone', 'clone'],
  ],
  [
    /^(?:contains|dedup|starts_with|ends_with|strip_prefix|strip_suffix)$/,
    'compares',
    ['PartialEq', 'eq'],
  ],
  [
    /^(?:sort\w*|max\w*|min\w*|clamp|binary_search\w*|is_sorted\w*|select_nth\w*)$/,
    'compares',
    ['Ord', 'cmp'],
    ['PartialOrd', 'lt', 'partial_cmp'],
  ],
  [
    /^(?:clear|truncate|retain\w*|dedup\w*|resize\w*|fill\w*|set|splice|clone_from)$/,
    'drops',
    ['Drop', 'drop'],
  ],
]
/** As sure as a loop over the elements is, each with the one trait that it uses. */
const CERTAIN = new Map(
  Object.entries({
    clear: 'Drop',
    cloned: 'Clone',
    contains: 'PartialEq',
    dedup: 'PartialEq',
    sort: 'PartialOrd',
    sort_unstable: 'PartialOrd',
    binary_search: 'Ord',
  }),
)
const LOOKUPS =
  /^(?:insert|get\w*|contains\w*|remove\w*|entry|extend|take|replace|push|pop|range|from)$/
const MAKES_DEFAULT = /^(?:unwrap_or_default|or_default|get_or_insert_default|take)$/
const TAKES_ITERATOR = /^(?:extend|from_iter|chain|zip|splice)$/
/** The traits through which the standard library uses an argument. */
const OF_ARGUMENTS = [
  'AsRef',
  'Borrow',
  'Deref',
  'Read',
  'BufRead',
  'io::Write',
  'fmt::Write',
  'Hasher',
  'Iterator',
  'IntoIterator',
  'Future',
  'GlobalAlloc',
]
/** It only keeps what it is given. */
const KEEPS =
  /^(?:Some|Ok|Err|drop|forget|replace|swap|take|push\w*|insert|send|clone|set|unwrap_or|ptr_eq)$/

export function findHandedTraits(found: Collector, call: Call, index: StepIndex): void {
  const { callee, link, step } = call
  if (callee?.signature) return addBounds(found, call)
  if (callee?.constructs || step.kind === 'local call' || step.kind === 'literal') return
  const isOfProject = [index, call.receiver, ...call.arguments].some(found.values.isOfProject)
  // The standard library implements a trait for references and containers too.
  if (isOfProject && link.status !== 'resolved') addLibraryUses(found, call, index)
}

/** Gives a value to code that knows it only by its traits. */
export function handOver(
  found: Collector,
  at: At,
  of: StepIndex,
  bounds: readonly Bound[],
  type = found.values.type(of),
): void {
  const occasion = { at, verb: 'hands on', isCertain: false }
  for (const { trait, args, yields } of bounds) {
    if (typeof trait !== 'string') continue
    if (trait === 'Into' || trait === 'TryInto') {
      addConversion(
        found,
        // Such a value is good for nothing else.
        { at, verb: 'hands on a value to become', isCertain: bounds.length === 1 },
        trait === 'Into' ? 'From' : 'TryFrom',
        of,
        type,
        args[0] ?? UNKNOWN,
      )
    }
    for (const used of [trait, ...(IMPLIED.get(trait) ?? [])]) {
      if (found.useType(occasion, [used], type) && of !== NO_STEP) {
        found.useValue(occasion, [used], of, undefined, UNKNOWN)
      }
    }
    if (yields !== UNKNOWN && of !== NO_STEP && trait === 'IntoIterator') {
      addIteration(found, occasion, of, found.unit.scopes[0])
    }
  }
}

const IMPLIED = new Map([
  ['ToString', ['Display']],
  ['error::Error', ['Display', 'Debug']],
  ['Eq', ['PartialEq']],
  ['PartialOrd', ['PartialEq']],
  ['Ord', ['PartialOrd', 'PartialEq']],
  ['IntoIterator', ['Iterator']],
  ['DoubleEndedIterator', ['Iterator']],
  ['ExactSizeIterator', ['Iterator']],
  ['BufRead', ['Read']],
  ['Copy', ['Clone']],
])

function addBounds(found: Collector, call: Call): void {
  const { program, values } = found
  const { definition } = call.callee!.signature!
  const scope = definition.inner ?? definition.scope
  const declared = declaredTypes(program, call)

  declared.forEach((type, position) => {
    const inner = withoutReferences(type)
    const of = call.arguments[position] ?? NO_STEP
    // One that is `impl` itself is a coercion, and one of a known type is among the bindings.
    if (
      inner.kind === 'abstract'
        ? inner.isImpl && inner !== type
        : withoutReferences(values.type(of)) === UNKNOWN
    ) {
      handOver(found, call.at, of, program.types.writtenBounds(inner, scope))
    }
  })
  if (!scope.outline.bounds && !definition.scope.outline.bounds) return
  for (const [parameter, type] of bindArguments(program, call, values)) {
    if (parameter.kind !== 'parameter' || parameter.name === 'Self') continue
    handOver(found, call.at, NO_STEP, program.types.writtenBounds(parameter, scope), type)
  }
}

function addLibraryUses(found: Collector, call: Call, index: StepIndex): void {
  const { values } = found
  const { name, at, link, scope, callee, isReference } = call
  if (isReference) return
  if (call.receiver === NO_STEP && link.origin?.kind === 'package') {
    return addArguments(found, call, UNKNOWN)
  }
  const isMethod = call.receiver !== NO_STEP
  const subject = isMethod ? call.receiver : (call.arguments[0] ?? NO_STEP)
  const owner = callee?.foreignOwner
  const type = isMethod && owner ? owner : withoutReferences(values.type(subject))
  const isCertain = isMethod && link.targets.length === 0 && (type.kind !== 'foreign' || type.isStd)
  const possibly = (verb: string): Occasion => ({ at, verb, isCertain: false })

  // `names.map(ToString::to_string)` does to each element what `name.to_string()` does.
  const handed = call.arguments.flatMap((one) => {
    const inner = values.calls.get(one)
    return inner?.isReference && inner.link.status !== 'resolved' ? inner.name : []
  })
  for (const [names, verb, use] of OF_RECEIVER) {
    const isShared = name === 'clone' && !isMethod && isStd(owner ?? UNKNOWN, 'Rc', 'Arc')
    if (names.test(name) && !isShared) {
      found.useValue(
        { at, verb, isCertain },
        use,
        subject,
        scope,
        wholeOf(values.type(subject), type),
      )
    }
    if (handed.some((one) => names.test(one))) {
      useElements(found, possibly(verb), use, subject, type)
    }
  }
  for (const [names, verb, ...uses] of OF_ELEMENTS) {
    if (!names.test(name) || name.endsWith('_by')) continue
    const keys = name.endsWith('_key') ? call.arguments.at(-1)! : subject
    for (const use of uses) {
      const isSure =
        isCertain && CERTAIN.get(name) === use[0] && isStd(type, '[]', 'VecDeque', ITERATOR)
      useElements(
        found,
        { at, verb, isCertain: isSure },
        use,
        keys,
        keys === subject ? type : values.type(keys),
      )
    }
  }
  if (isMethod && isIteratorMethod(name)) addIteratorMethod(found, call, isCertain)
  if (LOOKUPS.test(name)) addLookup(found, call, type)
  if (MAKES_DEFAULT.test(name)) addDefault(found, call, type, index)
  if (/^(?:unwrap|expect)$/.test(name) && isStd(type, 'Result')) {
    found.useType(possibly('formats the error'), ['Debug', 'fmt'], type.args[1] ?? UNKNOWN)
  }
  if (TAKES_ITERATOR.test(name) && call.arguments.length > 0) {
    addIteration(
      found,
      { at, verb: 'iterates over', isCertain: name === 'extend' && isCertain },
      call.arguments.at(-1)!,
      scope,
    )
  }
  if (link.status === 'external' || link.targets.length === 0 || link.byName) {
    addArguments(found, call, type)
  }
}

/** A vector's method is found on its slice, but only the vector is known to be filled. */
function wholeOf(receiver: Type, owner: Type): Type {
  const whole = withoutReferences(receiver)
  return isSequence(whole) ? whole : owner
}

function useElements(
  found: Collector,
  occasion: Occasion,
  use: Use,
  of: StepIndex,
  type: Type,
): void {
  const parts = type.kind === 'foreign' ? type.args : [type]
  // An iterator over references owns nothing to drop.
  for (const part of parts) {
    found.useValue(occasion, use, of, undefined, use[0] === 'Drop' ? part : withoutReferences(part))
  }
}

/** Every method that `Iterator` provides runs `next`, now or when the adapter is used. */
function addIteratorMethod(
  found: Collector,
  { name, at, receiver, scope }: Call,
  isCertain: boolean,
): void {
  if (name === 'size_hint') return
  const occasion = { at, verb: 'iterates over', isCertain: isCertain && name !== 'rev' }
  const type = found.values.type(receiver)
  if (isStd(withoutReferences(type), ITERATOR)) {
    if (/^(?:flatten|flat_map)$/.test(name)) {
      for (const part of partsOf(type)) {
        found.useType({ ...occasion, isCertain: false }, ['Iterator', 'next'], part)
      }
    }
    return
  }
  if (name === 'rev' || /_back$|^rf/.test(name)) {
    found.useValue(
      { ...occasion, isCertain },
      ['DoubleEndedIterator', 'next_back'],
      receiver,
      scope,
    )
  } else {
    found.useValue(occasion, ['Iterator', 'next'], receiver, scope)
  }
}

function addLookup(
  found: Collector,
  { name, at, receiver, arguments: given }: Call,
  type: Type,
): void {
  const owner = type.kind === 'foreign' ? type.name : ''
  const mayBeTable = type === UNKNOWN && /^(?:insert|entry|get|contains|remove)/.test(name)
  if (!mayBeTable && !/(?:Map|Set|Heap)$/.test(owner)) return

  const stated = type.kind === 'foreign' ? (type.args[0] ?? UNKNOWN) : UNKNOWN
  const of = stated === UNKNOWN ? (given[0] ?? receiver) : receiver
  const key = stated === UNKNOWN ? found.values.type(given[0]) : stated
  const occasion = { at, verb: 'looks up', isCertain: false }
  if (!/^(?:BTree|Binary)/.test(owner)) {
    // An empty table is not searched, but one that gets a key has to hash it.
    const isCertain = owner.startsWith('Hash') && /^(?:insert|entry)$/.test(name)
    found.useValue({ ...occasion, verb: 'hashes', isCertain }, ['Hash', 'hash'], of, undefined, key)
    found.useValue(occasion, ['PartialEq', 'eq'], of, undefined, key)
  }
  if (!owner.startsWith('Hash')) {
    found.useValue(occasion, ['Ord', 'cmp'], of, undefined, key)
    found.useValue(occasion, ['PartialOrd', 'le', 'partial_cmp'], of, undefined, key)
  }
}

function addDefault(
  found: Collector,
  { name, at, link, receiver }: Call,
  owner: Type,
  index: StepIndex,
): void {
  const isMemTake = link.origin?.path.join() === 'std,mem,take'
  if (name === 'take' && !isMemTake && !isStd(owner, 'Cell', 'RefCell')) return
  const result = withoutReferences(found.values.type(index))
  const made = result === UNKNOWN && receiver !== NO_STEP ? payloadOf(owner) : result
  found.useValue(
    { at, verb: 'makes', isCertain: link.status === 'external' },
    ['Default', 'default'],
    index,
    undefined,
    made,
  )
}

/** What is not in the tables above: a dependency may use any of its own traits. */
function addArguments(found: Collector, call: Call, receiver: Type): void {
  const { name, at, link, callee } = call
  const owner = callee?.foreignOwner ?? UNKNOWN
  const isWrapping =
    name === 'new' && isStd(owner, 'Box', 'Rc', 'Arc', 'Cell', 'RefCell', 'Mutex', 'RwLock')
  const isStandard = isOfStandard(call)
  if (isStandard && (isWrapping || (KEEPS.test(name) && !isStd(owner, 'str', 'Path', 'OsStr')))) {
    return
  }

  const occasion = { at, verb: 'hands a library', isCertain: false }
  const traits = isStandard ? OF_ARGUMENTS : [...OF_ARGUMENTS, 'Display', DEPENDENCY_TRAITS]
  // A method that a dependency's trait provides may call the rest of that trait.
  const isProvided = !isStandard && link.status === 'external' && receiver.kind === 'named'
  for (const of of isProvided ? [call.receiver, ...call.arguments] : call.arguments) {
    if (!isStandard && link.byName) continue
    for (const trait of traits) found.useValue(occasion, [trait], of)
  }
}

/** Where the receiver's type does not tell, the name does. */
function isOfStandard({ name, link, callee }: Call): boolean {
  if (link.origin) return link.origin.kind === 'standard'
  if (callee?.foreignOwner?.kind === 'foreign') return callee.foreignOwner.isStd
  return (
    OF_RECEIVER.some(([names]) => names.test(name)) ||
    isStdMethod(name) ||
    isIteratorMethod(name) ||
    UNIVERSAL_METHODS.has(name)
  )
}
