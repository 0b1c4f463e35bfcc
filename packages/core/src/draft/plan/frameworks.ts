/** Components' scripts, hooks and stores. Each is a class, and its own body is an operation too. */
import { isExecutable, NO_SYMBOL, type SourceSymbol } from '../../source/index.ts'
import type { Candidate, Member } from './types.ts'
import { className } from './names.ts'

const HOOK = /^use(?=[A-Z])/

export function isFrameworkUnit({ componentScript, store, factory, name }: SourceSymbol): boolean {
  return componentScript === true || store === true || (factory === true && HOOK.test(name))
}

/** `inner` are all the declarations inside the unit. */
export function frameworkCandidate(unit: Member, inner: readonly Member[]): Candidate {
  const { file, index, symbol } = unit
  const name = nameOf(symbol)
  const offered = inner.filter(({ symbol: one }) =>
    symbol.componentScript
      ? one.parent === index && one.kind === 'function' && isExecutable(one)
      : one.returned && one.owner === symbol.name,
  )

  // A function has one annotation, so the class of one that is an operation gets a marker.
  return isExecutable(symbol)
    ? { site: { file, index: NO_SYMBOL }, name, members: [unit, ...offered] }
    : { site: unit, name, members: offered }
}

/** `useCartStore` makes a `CartStore`, and `cart-view.vue` a `CartView`. */
function nameOf({ componentScript, store, owner, name }: SourceSymbol): string {
  if (componentScript) return className(owner!)
  return className(store ? name.replace(HOOK, '') : name)
}
