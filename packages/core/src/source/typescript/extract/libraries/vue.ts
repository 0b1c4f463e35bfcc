import { findMember } from '../members.ts'
import { localValue, member, type RawTerm, placeholder } from '../raw-terms.ts'
import { stateType, functionType, objectType, resultOf } from './call.ts'
import type { Library, LibraryCall, Rule } from './call.ts'
import { loadComponent } from './react.ts'

const sameObject: Rule = (call) => call.pass(call.statedType)

export const VUE: Library = new Map<string, Rule>([
  ['ref', ref],
  ['shallowRef', ref],
  ['computed', computed],
  ['reactive', sameObject],
  ['shallowReactive', sameObject],
  ['readonly', sameObject],
  ['markRaw', sameObject],
  ['inject', (call) => call.statedType],
  ['defineComponent', defineComponent],
  ['defineAsyncComponent', loadComponent],
])

function ref(call: LibraryCall): RawTerm | undefined {
  const value = stateType(call)
  return value && objectType({ value })
}

function computed(call: LibraryCall): RawTerm {
  call.markComputed()
  return objectType({ value: resultOf(call.pass(functionType([], call.statedType))) })
}

/** In the options, and in each group of them, `this` has the component's methods. */
function defineComponent(call: LibraryCall): undefined {
  const self = placeholder()
  const options = call.pass(objectType({ methods: self, computed: self, watch: self }, [self]))
  self.of = objectType({}, [member(options, 'methods')])

  const { file, parent } = call.context
  const given = localValue(options)
  const setup = given.is === 'shape' ? findMember(given, 'setup')?.symbol : undefined
  const isWrapped = given.is === 'function' && file.functions.get(parent) === call.arguments[0]
  if (setup !== undefined || isWrapped) file.facts.symbols[setup ?? parent].renders = true
}
