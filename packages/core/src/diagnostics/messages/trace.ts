import type { Diagnostic, Fault } from '../diagnostic.ts'
import { fault, formatCount, plural } from '../wording.ts'

export const notATrace = fault(
  'trace.malformed',
  'this is not the header of a trace',
  'a trace begins with a line such as `{"sageTrace":1,"roots":["shop::ui::View::draw"]}`',
)

export const jsonArray = fault(
  'trace.malformed',
  'this is a JSON array, and a trace is one object a line',
  'write each item on a line of its own, as `formatTrace` does',
)

export const newerVersion = (version: number): Fault =>
  fault(
    'trace.malformed',
    `this trace has version ${version}, and only version 1 is known`,
    'update unplugin-sage',
  )

export const secondHeader = fault(
  'trace.malformed',
  'a second trace begins here',
  'keep each trace in a file of its own',
)

export const notJson = fault(
  'trace.malformed',
  'this line is not JSON',
  'write one whole JSON object a line',
)

export const brokenOff = fault(
  'trace.malformed',
  'the trace breaks off in the middle of this line',
  'let the program finish writing it',
)

export const mergeConflict = fault(
  'trace.malformed',
  'this trace has a merge conflict',
  'keep one side whole, or record the run again',
)

export const notText = fault(
  'trace.malformed',
  'this is not text in UTF-8, or in UTF-16 with a byte-order mark',
  'save the trace as UTF-8, uncompressed',
)

export const unknownEvent = fault(
  'trace.malformed',
  'this line is no event',
  'an event is an object with exactly one of `enter`, `exit`, `create` and `gap`',
)

export const wrongField = (key: string, expected: string): Fault =>
  fault('trace.malformed', `\`${key}\` must be ${expected}`)

export const unknownField = (key: string, nearest: string): Fault =>
  fault(
    'trace.malformed',
    `this line cannot have \`${key}\``,
    `did you mean \`${nearest}\`? A key of your own may begin with \`x-\``,
  )

export const operationOrSource = fault(
  'trace.malformed',
  'an entry has either `operation` or `source`',
)

export const repeatedCall = (call: number): Fault =>
  fault('trace.malformed', `call ${call} has been entered before`, 'give each call its own number')

export const unknownParent = (parent: number): Fault =>
  fault(
    'trace.malformed',
    `the parent, call ${parent}, has not been entered`,
    'check that no line was moved or lost',
  )

export const wrongLength = (announced: number, found: number): Fault =>
  fault(
    'trace.malformed',
    `the trace ends after ${found} of the ${announced} events that its header announces`,
    'it was cut short or added to; record the run again',
  )

export const manyLines = (most: number): Fault =>
  fault('limits', `this trace has more than ${formatCount(most)} lines`, 'record shorter runs')

export const longLine = (most: number): Fault =>
  fault(
    'limits',
    `this line is longer than ${formatCount(most)} characters`,
    'write one event a line',
  )

export const manyDeepFindings = (most: number, depth: number): Fault =>
  fault(
    'calls.unobserved',
    `after ${plural(most, 'finding')} more than ${depth} calls deep, no more of that depth are listed`,
  )

export const manyFindings = (most: number, { code, severity }: Diagnostic): Fault =>
  fault('calls.unobserved', `after ${plural(most, severity)} of \`${code}\`, no more are listed`)
