import type { RelatedPlace } from '../diagnostics/index.ts'
import { findOperation } from '../model/lookup.ts'
import type { Model } from '../model/index.ts'
import { placeOfClause, prohibitionsOf } from '../model/prohibitions.ts'
import type { Finding } from './finding.ts'

/** Where the model says what a finding is about: its prohibition, or the envelope that fell short. */
export function clauseOf(model: Model, finding: Finding): RelatedPlace | undefined {
  const { code, path, prohibition } = finding
  if (prohibition) {
    const operation = findOperation(model, prohibition.operation)
    const clause = operation && prohibitionsOf(operation)[prohibition.index]
    return clause && { ...placeOfClause(clause), message: 'forbidden here' }
  }

  const isAboutCall = code === 'calls.declared' || code === 'envelopes.receiver_calls'
  if (!isAboutCall && code !== 'envelopes.creates') return undefined
  const caller = findOperation(model, path.at(isAboutCall ? -2 : -1) ?? '')
  if (!caller) return undefined

  const callee = isAboutCall ? findOperation(model, path.at(-1)!) : undefined
  const permission = callee && caller.invokes.find(({ targets }) => targets.has(callee))
  if (permission) return { ...placeOfClause(permission), message: 'permitted only on `self`' }
  return { ...caller.module.source.place(caller.node.name), message: 'the caller is declared here' }
}
