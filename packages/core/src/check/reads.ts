import { errorAt } from '../diagnostics/index.ts'
import { unlistedRead } from '../diagnostics/messages/calls.ts'
import { type Class, type Field, lineageOf } from '../model/index.ts'
import { cached } from '../util/index.ts'
import { type Finding, placeIn } from './finding.ts'
import type { Flow } from './flow.ts'
import type { Implementation } from './written-calls.ts'

/** `#unitPrice` and `_unit_price` are both the field `unit_price`. */
const looseName = (name: string): string => name.replace(/[_#]/g, '').toLowerCase()

const fieldsOf = cached((owner: Class): Field[] => lineageOf(owner).flatMap(({ fields }) => fields))

export function checkReads(implementations: readonly Implementation[], flow: Flow): Finding[] {
  return implementations.flatMap(({ operation, routine }) => {
    const listed = new Set(operation.reads.map(({ field }) => looseName(field.name)))
    const unlisted = fieldsOf(operation.owner).filter(({ name }) => !listed.has(looseName(name)))
    if (operation.abstract || unlisted.length === 0) return []

    const { file, fieldReads } = routine.file.facts
    const bodies = flow.withClosures(routine)
    return fieldReads.flatMap((read) => {
      const field =
        bodies.has(read.from) &&
        unlisted.find(({ name }) => looseName(name) === looseName(read.name))
      if (!field) return []
      const diagnostic = errorAt(placeIn(file, read), unlistedRead(operation.id, field.name))
      return [{ diagnostic, subject: operation.id, target: field.name }]
    })
  })
}
