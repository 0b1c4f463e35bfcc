import {
  type Declaration,
  isModule,
  isOperation,
  type Model,
  type Type,
  type Unit,
} from '@unplugin-sage/core/model'
import { addTo, cached } from '@unplugin-sage/core/util'
import type { VNode } from 'preact'
import { declarationsIn, fieldTypesOf } from '../../shared/units.ts'
import { model } from '../state/project.ts'
import { UnitSection } from './contents.tsx'
import type { SectionProps } from './props.ts'

type Users = Map<Declaration, Unit[]>

const usesIn = cached(({ modules, operations }: Model) => {
  const holders: Users = new Map()
  const returners: Users = new Map()
  const creators: Users = new Map()

  function note(users: Users, user: Unit, used: readonly Declaration[]): void {
    for (const declaration of new Set(used)) addTo(users, declaration, user)
  }
  const namedIn = (types: readonly Type[]): Declaration[] => types.flatMap(declarationsIn)

  for (const { declarations } of modules) {
    for (const one of declarations.values()) note(holders, one, namedIn(fieldTypesOf(one)))
  }
  for (const operation of operations) {
    note(returners, operation, namedIn([operation.result]))
    note(
      creators,
      operation,
      operation.creates.map(({ context }) => context),
    )
  }
  return { holders, returners, creators }
})

export function Uses({ unit }: SectionProps): VNode | null {
  if (isModule(unit) || isOperation(unit)) return null
  const { holders, returners, creators } = usesIn(model.value)
  return (
    <>
      <UnitSection title="Created by" units={creators.get(unit) ?? []} />
      <UnitSection title="Returned by" units={returners.get(unit) ?? []} />
      <UnitSection title="Held by" units={holders.get(unit) ?? []} />
    </>
  )
}
