import { isClass, isModule, isOperation, type Unit } from '../model/index.ts'
import {
  type Annotation,
  CALLABLE_KINDS,
  isCallable,
  type LanguageName,
  type SourceSymbol,
} from '../source/index.ts'

/** A marker gives a unit a place, and ties it to no code. */
export function isMarker(
  annotation: Annotation,
  unit: Unit,
  symbol: SourceSymbol | undefined,
  language: LanguageName,
): boolean {
  if (annotation.kind === 'marker') return true
  if (language === 'rust' && symbol) return symbol.kind === 'module'
  // A comment at the top of a file may happen to stand before a declaration.
  return isModule(unit)
}

export function fits(unit: Unit, symbol: SourceSymbol, language: LanguageName): boolean {
  if (isModule(unit)) return false
  if (isOperation(unit)) return isCallable(symbol)
  if (symbol.kind === 'function') return isClass(unit) && language !== 'rust'
  return symbol.kind !== 'field' && !CALLABLE_KINDS.some((kind) => kind === symbol.kind)
}
