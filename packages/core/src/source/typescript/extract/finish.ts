/** Turns what the walk gathered into plain facts. */
import { type FileFacts, NO_SYMBOL, type SymbolIndex } from '../../facts.ts'
import { byPlace } from '../../shared/index.ts'
import { hasReceiver } from '../../symbols.ts'
import { commonJsValue } from './commonjs.ts'
import type { FileState } from './context.ts'
import { functionSymbol } from './factories.ts'
import { localValue, MAX_ALIASES, termOf } from './raw-terms.ts'
import type { RawHolder, RawShape, RawTerm } from './raw-terms.ts'
import { finishReads } from './reads.ts'
import { markRendering } from './rendering.ts'
import { TermTable } from './term-table.ts'

export function finish(file: FileState): void {
  const { facts, module } = file
  const { detail } = facts

  for (const step of file.afterDeclarations) step()
  for (const step of file.afterWalk) step()
  for (const step of file.afterAssignments) step()

  const exports = file.commonJs && commonJsValue(file.commonJs)
  module.assigned ??= exports
  const table = new TermTable(exports)
  detail.module = table.add(module)

  file.calls.sort((a, b) => byPlace(a.site, b.site))
  for (const { site, callee } of file.calls) {
    if (site.kind === 'reference' && !mayBeFunction(callee)) continue
    if (site.from !== NO_SYMBOL && isLocalFunction(callee, facts)) site.onSelf = true
    facts.calls.push(site)
    detail.callees.push(table.add(callee))
  }

  finishReads(file, table)
  markRendering(file)

  facts.annotations = [...file.comments.annotations].sort(byPlace)
  facts.ruleComments = file.comments.ruleComments

  detail.types = file.types.map((type) => table.add(type))
  detail.shapes = file.shapes.filter(mayImplement).map((shape) => table.add(shape))
  detail.methods = [...detail.methods, ...methodsOf(file)]
  detail.terms = table.finish()
}

/** A closure that is named by scope, and not taken from some object, parameter or import. */
function isLocalFunction(value: RawTerm, facts: FileFacts, aliases = 0): boolean {
  const isClosure = (symbol: SymbolIndex | undefined): boolean =>
    symbol !== undefined && hasReceiver(facts.symbols[symbol], facts.symbols)
  const term = termOf(value)
  if (term.is === 'function') return isClosure(term.symbol)
  if (term.is !== 'name' || aliases > MAX_ALIASES) return false

  const binding = term.scope.find(term.name, 'value')
  if (!binding || binding.received || binding.values.length !== 1) return false
  if (binding.wraps) return isClosure(binding.symbol)
  return isLocalFunction(binding.values[0], facts, aliases + 1)
}

const DATA = new Set<RawTerm['is']>(['unknown', 'nothing', 'primitive', 'array', 'shape', 'new'])

/** Most arguments are plainly data, and need not be kept for the linker to dismiss. */
function mayBeFunction(value: RawTerm): boolean {
  const term = termOf(value)
  if (term.is !== 'name') return !DATA.has(term.is)

  const binding = term.scope.find(term.name, 'value')
  if (!binding) return true
  if (binding.received) return false
  return binding.wraps || binding.values.some((each) => !DATA.has(each.is))
}

function mayImplement({ form, members }: RawShape): boolean {
  return form !== 'object' || members.some((each) => mayHoldFunction(each as RawHolder))
}

function mayHoldFunction(holder: RawHolder): boolean {
  const { is } = localValue(holder)
  return is === 'function' || is === 'member' || functionSymbol(holder) !== undefined
}

/** Methods, and the functions that an object holds under a name. */
function methodsOf({ facts, shapes }: FileState): [string, SymbolIndex][] {
  const methods: [string, SymbolIndex][] = []

  facts.symbols.forEach(({ name, kind, hasBody }, index) => {
    if (hasBody && (kind === 'method' || kind === 'field')) methods.push([name, index])
  })

  const seen = new Set<string>()
  for (const { members } of shapes) {
    for (const member of members as RawHolder[]) {
      const symbol = member.value?.is === 'name' ? functionSymbol(member) : undefined
      if (symbol === undefined || seen.has(`${symbol} ${member.name}`)) continue

      seen.add(`${symbol} ${member.name}`)
      methods.push([member.name!, symbol])
    }
  }

  return methods
}
