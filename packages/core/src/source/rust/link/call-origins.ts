/** Which library a call in one file belongs to, also where only the making of its receiver tells. */
import type { Origin } from '../../links.ts'
import { EXTERNAL } from '../../shared/index.ts'
import type { PathCall, StepIndex } from '../detail.ts'
import type { Callee } from './callee.ts'
import {
  isContinuing,
  isUnwrapping,
  originAt,
  originOf,
  pathOfType,
  type Provenance,
} from './origins.ts'
import type { Program } from './program.ts'
import type { Call } from './values.ts'

export class CallOrigins {
  readonly #program: Program
  readonly #provenances = new Map<StepIndex, Provenance>()

  constructor(program: Program) {
    this.#program = program
  }

  note(index: StepIndex, provenance: Provenance | undefined): void {
    if (provenance) this.#provenances.set(index, provenance)
  }

  keep(index: StepIndex, of: StepIndex): void {
    this.note(index, this.#provenances.get(of))
  }

  ofMethod({ name, receiver: of, callee }: Call, index: StepIndex): Origin | undefined {
    const receiver = this.#provenances.get(of)
    if (callee && callee.link !== EXTERNAL) return undefined

    const path = pathOfType(callee?.foreignOwner) ?? receiver?.path
    if (isUnwrapping(name)) {
      this.note(index, name === 'clone' ? { ...receiver, path } : receiver)
      return undefined
    }
    if (!path) return undefined
    if (isContinuing(name)) this.note(index, { ...receiver, path })
    return originAt([...path, name], receiver?.madeBy)
  }

  ofPath(
    { name, scope }: Call,
    { qualifier, trait }: PathCall,
    target: Callee,
  ): Origin | undefined {
    const owner = pathOfType(target.foreignOwner)
    if (owner && !trait) return originAt([...owner, name])

    const before = trait ?? qualifier
    if (before && before.kind !== 'path') return undefined
    return originOf(this.#program.names.path(scope, [...(before?.names ?? []), name], 'value'))
  }
}
