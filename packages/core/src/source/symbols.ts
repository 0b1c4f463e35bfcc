/** What a symbol is, in any language. */
import { type Annotation, NO_SYMBOL, type SourceSymbol, type SymbolKind } from './facts.ts'

export const CALLABLE_KINDS = ['function', 'method', 'constructor', 'getter', 'setter'] as const
export const TYPE_KINDS = [
  'class',
  'abstract class',
  'interface',
  'type alias',
  'enum',
  'struct',
  'union',
  'trait',
] as const

const CALLABLES = new Set<SymbolKind>(CALLABLE_KINDS)
const TYPES = new Set<SymbolKind>(TYPE_KINDS)

export function isCallable({ kind, wrapsFunction }: SourceSymbol): boolean {
  return CALLABLES.has(kind) || wrapsFunction === true
}

export function isExecutable({ hasBody, wrapsFunction }: SourceSymbol): boolean {
  return hasBody === true || wrapsFunction === true
}

export function isType({ kind }: SourceSymbol): boolean {
  return TYPES.has(kind)
}

/** Whether it runs on an instance, or is a closure, which runs on the variables around it. */
export function hasReceiver(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): boolean {
  if (symbol.static) return false
  if (symbol.kind === 'method') return true

  const isScope = ({ kind }: SourceSymbol): boolean => kind === 'module' || kind === 'namespace'
  let { parent } = symbol
  while (parent !== NO_SYMBOL && isScope(symbols[parent])) parent = symbols[parent].parent
  return parent !== NO_SYMBOL
}

/** Whether it ties code to a unit of the model. */
export function isAnchor({ kind }: Annotation): boolean {
  return kind === 'item' || kind === 'marker'
}

/** An exception to a boundary is no such mention: it needs neither a unit nor the call graph. */
export function mentionsAnchor(text: string): boolean {
  return text.includes('sage::') || (text.includes('@sage') && /@sage(?!\s+allow\s+\w)/.test(text))
}
