import type { Hooks } from './hooks.ts'
import { shared } from './shared.ts'

/** The hooks of each model that has been installed. */
export const installed: { readonly byName: Map<string, Hooks>; latest: Hooks | undefined } = shared(
  'installed',
  () => ({ byName: new Map(), latest: undefined }),
)
