import { plural } from '../../diagnostics/index.ts'
import { groupBy } from '../../util/index.ts'
import {
  type CallerInfo,
  type Callers,
  type CallerTrace,
  findCallers,
  traceCallers,
} from '../callers.ts'
import type { Counted } from '../describe.ts'
import { analyzeImpact, type Impact, type TouchedFile } from '../impact.ts'
import { FUNCTION_OR_TYPE } from '../lookup/symbols.ts'
import {
  doubt,
  indent,
  placeOf,
  section,
  splitCounts,
  symbolLine,
  unresolvedLines,
  useLines,
} from './format.ts'
import { integer, withDefault } from './parameters.ts'
import { forEachSymbol, renderEach, SYMBOL_PARAMETERS } from './symbol-tool.ts'
import { defineTool } from './tool.ts'

const UNSEEN_CALLS =
  'It follows stored functions, events and buses. It cannot see calls made by `eval`, by a package on its own, or from another language.'
const PATH_COUNTS =
  '`resolved` counts what proven calls alone lead to; `via ambiguous` needs at least one call that has several candidates or an unknown receiver.'

export const findCallersTool = defineTool({
  name: 'find_callers',
  summary: 'The call sites of a function, a method or a constructor.',
  details: `It counts sites: \`resolved\` ones are proven, and at an \`ambiguous\` one the symbol is only a candidate, behind an interface or an unknown receiver. Handing a function on counts, tagged \`reference\`. ${UNSEEN_CALLS}`,
  parameters: SYMBOL_PARAMETERS,
  answer: (context, args) =>
    forEachSymbol(context, args, FUNCTION_OR_TYPE, (definition, limit) =>
      findCallers(context, definition, limit),
    ),
  render: renderEach<Callers>(({ calls, unresolved }) => [
    ...section('call sites', calls, useLines),
    ...unresolvedLines('call', unresolved),
  ]),
})

export const traceCallersTool = defineTool({
  name: 'trace_callers',
  summary: 'The callers of a function, their callers, and so on.',
  details: `It counts functions, each once, with its distance and the next step towards the symbol. ${PATH_COUNTS} ${UNSEEN_CALLS}`,
  parameters: {
    ...SYMBOL_PARAMETERS,
    depth: withDefault(5, integer('How many calls to go back.', 1, 1_000_000)),
  },
  answer: (context, args) =>
    forEachSymbol(context, args, FUNCTION_OR_TYPE, (definition, limit) =>
      traceCallers(context, definition, { depth: args.depth, limit }),
    ),
  render: renderEach<CallerTrace>(({ callers, deeper }) => [
    ...section('callers', callers, callerLines),
    ...(deeper ? ['There are more callers further back: raise `depth`.'] : []),
  ]),
})

export const analyzeImpactTool = defineTool({
  name: 'analyze_impact',
  summary:
    'What a change to a function or a type touches: implementations, callers, files and tests.',
  details: `For an interface, trait or class it follows every subtype and the callers of their methods. ${PATH_COUNTS} It says what may be affected, not what will break. ${UNSEEN_CALLS}`,
  parameters: SYMBOL_PARAMETERS,
  answer: (context, args) =>
    forEachSymbol(context, args, FUNCTION_OR_TYPE, (definition, limit) =>
      analyzeImpact(context, definition, limit),
    ),
  render: renderEach(impactLines),
})

function impactLines(impact: Impact): string[] {
  const { implementations, typeUses, callers, directCallers, files, tests, unresolvedCalls } =
    impact
  const unlessEmpty: typeof section = (label, list, linesOf) =>
    list.total > 0 ? section(label, list, linesOf) : []
  const unresolved = `${plural(unresolvedCalls, 'unresolved call')} of this name may mean it too: see \`find_callers\`.`

  return [
    ...unlessEmpty('implementations', implementations, (items) =>
      items.map((item) => symbolLine(item) + doubt(item)),
    ),
    ...unlessEmpty('type uses', typeUses, useLines),
    ...(callers.total > 0 ? [`direct callers: ${splitCounts(directCallers)}`] : []),
    ...section('all callers', callers, callerLines),
    `files: ${splitCounts(files)}`,
    ...testLines(tests),
    ...(unresolvedCalls > 0 ? [unresolved] : []),
  ]
}

function testLines(tests: Counted<TouchedFile>): string[] {
  return section('test files', tests, (items) => items.map((test) => test.file + doubt(test)))
}

function callerLines(callers: CallerInfo[]): string[] {
  const levels = groupBy(callers, (caller) => `depth ${caller.depth}${doubt(caller)}`)
  return [...levels].flatMap(([level, inLevel]) => [
    level,
    ...indent(inLevel.map((caller) => `${caller.name} ${placeOf(caller)} → ${caller.calls.name}`)),
  ])
}
