/**
 * Code that is written in one function and runs where a stored value is used: that of a future, an
 * iterator's closures or a lazy cell, and the drops of what a closure owns. It counts where it is
 * written, and is a guess wherever a stored value of that kind is used.
 */
import { NO_STEP, type Step, type StepIndex } from '../../detail.ts'
import { UNKNOWN } from '../definitions.ts'
import { DROP } from '../implicit/trait-runs.ts'
import { isLazy } from '../std-results.ts'
import { isIteratorMethod } from '../std.ts'
import { isStd, partsOf, withoutReferences } from '../type.ts'
import type { Call } from '../values.ts'
import { ANYTHING, type Value, type Writer } from './writer.ts'

/** Each says what is done with such a value, and is the key under which its code is lost. */
const FUTURE = 'runs a stored future'
const ITERATOR = 'runs a stored iterator'
const LAZY = 'uses a lazy cell'
const CLOSURE = 'drops a stored closure'

/** `around` gives the function that the step stands in. */
export function followDeferred(
  writer: Writer,
  step: Step,
  index: StepIndex,
  around: () => Value,
): void {
  const { values, program } = writer
  const call = values.calls.get(index)
  const made = call && kindMadeBy(writer, call)
  if (made) writer.set(ANYTHING, writer.hiddenKey(made), around())

  if (step.kind === 'capture' && program.traitRuns.isWritten('Drop')) {
    for (const target of program.traitRuns.of(values.type(step.of), DROP).methods.keys()) {
      writer.set(
        ANYTHING,
        writer.hiddenKey(CLOSURE),
        writer.emit({ op: 'linked', at: writer.range.at, target }),
      )
    }
  }

  const action = values.droppedClosures.has(index) ? CLOSURE : kindUsedBy(writer, step, index)
  if (!action) return
  const callee = writer.get(ANYTHING, writer.hiddenKey(action)).register
  writer.emit({ op: 'call', callee, args: [], action, ...writer.range })
}

function kindMadeBy(
  { values }: Writer,
  { name, receiver, callee, arguments: given }: Call,
): string | undefined {
  const owner = callee?.foreignOwner ?? UNKNOWN
  if (receiver !== NO_STEP) return undefined
  if (isLazy(owner)) return LAZY
  if (!isStd(owner, 'Box')) return undefined

  const boxed = values.calls.get(values.variable(given[0] ?? NO_STEP))
  const takesClosure = boxed?.arguments.some((one) => isStd(values.type(one), 'fn'))
  if (takesClosure && boxed!.receiver !== NO_STEP && isIteratorMethod(boxed!.name)) return ITERATOR
  return name === 'pin' ? FUTURE : undefined
}

function kindUsedBy({ values }: Writer, step: Step, index: StepIndex): string | undefined {
  if (step.kind === 'field') return isLazy(values.type(index)) ? LAZY : undefined
  const call = values.calls.get(index)
  const runs = call
    ? call.name.startsWith('poll') || isIteratorMethod(call.name)
    : step.kind === 'await' || step.kind === 'element'
  if (!runs) return undefined

  const of = call?.receiver ?? ('of' in step ? step.of : NO_STEP)
  const source = values.calls.get(values.variable(of))
  // One that a function of the project has just made is not stored.
  if (source?.callee?.signature) return undefined
  const type = withoutReferences(values.type(source?.name === 'as_mut' ? source.receiver : of))
  const traits = isStd(type, 'Box', 'Pin')
    ? [...partsOf(type)].find((part) => part.kind === 'abstract')?.traits
    : []
  if (traits?.includes('Future')) return FUTURE
  return traits?.includes('Iterator') ? ITERATOR : undefined
}
