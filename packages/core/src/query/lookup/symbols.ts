/** Finds the symbols that a caller means. Those of one name stay apart. */
import { UsageError } from '../../diagnostics/index.ts'
import {
  allDefinitions,
  type Definition,
  definitionAt,
  definitionsAround,
  definitionsByName,
  isInTest,
} from '../../graph/index.ts'
import { findUnit } from '../../model/index.ts'
import { type CodeGraph, isCallable, isType, NO_SYMBOL } from '../../source/index.ts'
import { type QueryContext, validChecksOf } from '../context.ts'
import { findFile } from './files.ts'
import { nearestNames, suggest } from './nearest.ts'

export interface Wanted {
  /** As in "there is no function". */
  readonly noun: string
  accepts(this: void, definition: Definition): boolean
}

export const ANY_SYMBOL: Wanted = { noun: 'symbol', accepts: () => true }
export const TYPE: Wanted = { noun: 'type', accepts: ({ symbol }) => isType(symbol) }
export const FUNCTION_OR_TYPE: Wanted = {
  noun: 'function or type',
  accepts: (definition) => isCallable(definition.symbol) || isType(definition.symbol),
}
/** A component such as `memo(() => …)` is a variable, and has code of its own. */
export const CODE: Wanted = {
  noun: 'function or type',
  accepts: ({ symbol }) => isCallable(symbol) || isType(symbol) || symbol.wrapsFunction === true,
}

const POSITION = /^(?<path>.*[^:]):(?<line>\d+)(?::\d+)?$/

/** `FILE:LINE`, or `FILE:LINE:COLUMN` as diagnostics print it. */
export function parsePosition(text: string): { path: string; line: number } | undefined {
  const { path, line } = POSITION.exec(text)?.groups ?? {}
  return path ? { path, line: Number(line) } : undefined
}

/** For an argument that takes a file or a symbol. */
export function isPath(text: string): boolean {
  return !parsePosition(text) && /\/|\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|pyi?|rs)$/.test(text)
}

/** Takes `name`, `Owner::name`, `FILE:LINE` or a model's id. Gives at least one, tests last. */
export function findSymbols(
  context: QueryContext,
  { symbol: text, file }: { symbol: string; file?: string },
  wanted: Wanted,
): Definition[] {
  const position = parsePosition(text)
  if (position) return [symbolAtPosition(context, position, wanted)]

  const anchored = anchoredSymbols(context, text)
  const named = anchored.length > 0 ? anchored : symbolsNamed(context.graph, text)
  const accepted = named.filter(wanted.accepts)
  if (accepted.length === 0) throw unknownSymbol(context, text, wanted, named[0])

  const facts = file === undefined ? undefined : findFile(context, file).facts
  const found = accepted.filter((definition) => !facts || definition.facts === facts)
  if (found.length > 0) return found.sort((a, b) => rank(a) - rank(b))

  const places = accepted.map((one) => `${context.showPath(one.file)}:${one.symbol.line}`)
  throw new UsageError(`\`${text}\` is not defined in \`${file}\``, suggest(places, ''))
}

/** `Owner.name` will do too, and a private `#name` needs no `#`. */
export function symbolsNamed(graph: CodeGraph, text: string): Definition[] {
  const byName = definitionsByName(graph)
  if (byName.has(text)) return [...byName.get(text)!]

  const { owner, name } = splitName(text)
  const named = byName.get(name) ?? byName.get(`#${name}`) ?? []
  return named.filter(({ symbol }) => owner === undefined || symbol.owner === owner)
}

export function splitName(text: string): { owner: string | undefined; name: string } {
  const parts = text.replace(/\(\)$/, '').split(/::|\./)
  return { owner: parts.at(-2), name: parts.at(-1)! }
}

function unknownSymbol(
  { graph }: QueryContext,
  text: string,
  { noun, accepts }: Wanted,
  ofOtherKind?: Definition,
): UsageError {
  const { owner, name } = splitName(text)
  const byName = definitionsByName(graph)
  const names = allDefinitions(graph).flatMap((one) => (accepts(one) ? [one.symbol.name] : []))
  const near = nearestNames(name, names)
    .flatMap((each) => byName.get(each)!.filter(accepts))
    .sort((a, b) => Number(b.symbol.owner === owner) - Number(a.symbol.owner === owner))

  const message = ofOtherKind
    ? `\`${text}\` is no ${noun}: its kind is ${ofOtherKind.symbol.kind}`
    : `there is no ${noun} \`${text}\``
  const otherwise = '`search_functions` and `search_structs` take a part of a name'
  const nearNames = near.map((one) => one.name)
  return new UsageError(message, suggest(nearNames, otherwise))
}

function symbolAtPosition(
  context: QueryContext,
  { path, line }: { path: string; line: number },
  { noun, accepts }: Wanted,
): Definition {
  const around = definitionsAround(findFile(context, path).facts, line).filter(accepts)
  const found = around.findLast(({ symbol }) => symbol.line === line) ?? around[0]
  if (found) return found
  const help = "`analyze_file` lists the file's symbols with their lines"
  throw new UsageError(`there is no ${noun} at \`${path}:${line}\``, help)
}

function anchoredSymbols(context: QueryContext, id: string): Definition[] {
  const checks = validChecksOf(context)
  const unit = checks && id.includes('::') ? findUnit(checks.model, id) : undefined
  const anchors = (unit && checks?.code?.correspondence.anchorsOf(unit)) ?? []
  return anchors
    .filter(({ index }) => index !== NO_SYMBOL)
    .map((anchor) => definitionAt(context.graph, anchor))
}

function rank(definition: Definition): number {
  const isMinor = !FUNCTION_OR_TYPE.accepts(definition)
  return 2 * Number(isInTest(definition)) + Number(isMinor)
}
