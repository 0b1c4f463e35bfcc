import { findMember } from '../members.ts'
import { unwrap } from '../nodes.ts'
import { EXTERNAL, localValue, member, placeholder, UNKNOWN } from '../raw-terms.ts'
import type { RawHolder, RawTerm } from '../raw-terms.ts'
import { functionType, objectType, resultOf, returnedBy } from './call.ts'
import type { Library, LibraryCall } from './call.ts'

const STORE_METHODS = Object.fromEntries(
  ['$patch', '$reset', '$subscribe', '$onAction', '$dispose'].map((name) => [name, EXTERNAL]),
)

export const PINIA: Library = new Map([['defineStore', defineStore]])

function defineStore(call: LibraryCall): RawTerm {
  // The id may also be one of the options.
  if (call.arguments.length > 1) call.pass()

  const definition = call.arguments.at(Math.min(call.arguments.length - 1, 1))
  const hasOptions = definition && unwrap(definition).type === 'ObjectExpression'
  return functionType([], hasOptions ? optionsStore(call) : setupStore(call))
}

function optionsStore(call: LibraryCall): RawTerm {
  const store = placeholder()
  const options = call.store(objectType({ actions: store, getters: store }))
  const state = resultOf(member(options, 'state'))
  store.of = objectType(STORE_METHODS, [member(options, 'actions'), state])

  const option = (name: string): RawHolder | undefined => {
    const shape = localValue(options)
    return shape.is === 'shape' ? findMember(shape, name) : undefined
  }
  call.markStore([option('actions') ?? UNKNOWN, option('getters') ?? UNKNOWN])

  // Only Pinia calls it.
  const makesState = option('state')?.symbol
  if (makesState !== undefined) delete call.context.file.facts.symbols[makesState].exported
  return store
}

function setupStore(call: LibraryCall): RawTerm {
  const setup = call.pass()
  call.markStore([returnedBy(setup)])
  return objectType(STORE_METHODS, [resultOf(setup)])
}
