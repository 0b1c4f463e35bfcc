import { errorAt, type Finding, placeIn } from '../diagnostics/index.ts'
import { unlistedRead } from '../diagnostics/messages/calls.ts'
import type { Model } from '../model/index.ts'
import type { FileFacts } from '../source/index.ts'
import { cached, groupBy } from '../util/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import type { Implementation } from './written-calls.ts'

/** `#unitPrice` and `_unit_price` are both the field `unit_price`. */
const looseName = (name: string): string => name.replace(/[_#]/g, '').toLowerCase()

const indexReads = cached(({ fieldReads }: FileFacts) => groupBy(fieldReads, ({ from }) => from))

export function checkReads(
  model: Model,
  implementations: readonly Implementation[],
  graph: AnchoredGraph,
): Finding[] {
  const names = new Set(model.classes.flatMap(({ fields }) => fields.map(({ name }) => name)))
  if (names.size === 0) return []
  const spellings = groupBy(names, looseName)

  return implementations.flatMap(({ operation, definition }) => {
    if (operation.abstract) return []
    const listed = new Set(operation.reads.map(({ field }) => looseName(field.name)))

    return [...graph.withClosures(definition)]
      .flatMap(({ facts, index }) => indexReads(facts).get(index) ?? [])
      .filter(({ name }) => !listed.has(looseName(name)))
      .flatMap((read) => {
        const name = spellings
          .get(looseName(read.name))
          ?.find((one) => model.fieldOf(operation.owner, one))
        if (!name) return []
        const diagnostic = errorAt(placeIn(definition.file, read), unlistedRead(operation.id, name))
        return { diagnostic, subject: operation.id, target: name }
      })
  })
}
