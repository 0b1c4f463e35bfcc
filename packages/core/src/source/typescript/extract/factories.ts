import { NO_SYMBOL, type SourceSymbol, type SymbolIndex } from '../../facts.ts'
import type { FileState } from './context.ts'
import { localValue, type RawHolder, type RawTerm, termOf } from './raw-terms.ts'

/** Notes a function that returns an object of its own closures, and makes it their owner. */
export function markFactory(file: FileState, index: SymbolIndex, returned: RawTerm[]): void {
  const { symbols } = file.facts
  const end = symbols.length
  if (end === index + 1 || returned.length === 0) return

  file.afterAssignments.push(() => {
    // Symbols are listed parents first, so those inside the function follow it directly.
    const closures = returned.flatMap(functionsIn).filter((at) => at > index && at < end)
    if (closures.length === 0) return

    const factory = symbols[index]
    factory.factory = true

    for (const closure of closures) {
      symbols[closure].exported = true
      if (!file.computedVariables.has(closure)) symbols[closure].returned = true
      symbols[closure].owner = factory.name
    }
    for (const symbol of symbols.slice(index + 1, end)) {
      if (symbol.parent === index && isClosure(symbol)) symbol.owner = factory.name
    }
  })
}

function isClosure({ kind, wrapsFunction }: SourceSymbol): boolean {
  return kind === 'function' || wrapsFunction === true
}

function functionsIn(returned: RawTerm): SymbolIndex[] {
  const object = localValue(returned)
  if (object.is !== 'shape' || object.form !== 'object') return []
  return object.members.map((member) => functionSymbol(member as RawHolder) ?? NO_SYMBOL)
}

/** The symbol that runs when this member is called, if this file alone says so. */
export function functionSymbol(member: RawHolder): SymbolIndex | undefined {
  if (member.wraps) return member.symbol

  const written = member.value && termOf(member.value)
  const binding = written?.is === 'name' ? written.scope.find(written.name, 'value') : undefined
  if (binding?.wraps) return binding.symbol

  const value = localValue(member)
  return value.is === 'function' ? value.symbol : undefined
}
