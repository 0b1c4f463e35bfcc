import { EXTERNAL, member, raw, type RawTerm } from '../raw-terms.ts'
import { addSite } from '../sites.ts'
import { stateType, functionType, objectType, resultOf } from './call.ts'
import type { Library, LibraryCall, Rule } from './call.ts'

export const REACT: Library = new Map<string, Rule>([
  ['useCallback', (call) => call.pass(call.statedType)],
  ['useMemo', useMemo],
  ['useState', useState],
  ['useRef', useRef],
  ['createContext', createContext],
  ['useContext', (call) => resultOf(call.pass())],
  ['use', (call) => resultOf(call.pass())],
  ['lazy', loadComponent],
])

function useMemo(call: LibraryCall): RawTerm {
  call.markComputed()
  return resultOf(call.pass(functionType([], call.statedType ?? call.expected)))
}

function useState(call: LibraryCall): RawTerm | undefined {
  const state = stateType(call)
  return state && objectType({ 0: state, 1: EXTERNAL })
}

function useRef(call: LibraryCall): RawTerm | undefined {
  const current = stateType(call)
  return current && objectType({ current })
}

/** A context stands for a function that gives its value, which `useContext` then calls. */
function createContext({ statedType }: LibraryCall): RawTerm | undefined {
  if (!statedType) return undefined
  return raw({ is: 'all', parts: [functionType([], statedType), EXTERNAL] })
}

/** Rendering a lazy component runs the default export of the module that its loader imports. */
export function loadComponent(call: LibraryCall): undefined {
  const loader = call.arguments.at(0)
  const loaded = raw({ is: 'await', of: resultOf(call.pass()) })
  if (!loader) return

  // `next/dynamic` also takes a loader that gives the component itself.
  const place = { start: loader.start, end: loader.start + 1 }
  addSite('default', place, member(loaded, 'default'), call.context, 'reference')
  addSite('default', place, loaded, call.context, 'reference')
}
