import { computed } from '@preact/signals'
import { groupBy } from '@unplugin-sage/core/util'
import { model, project } from './project.ts'
import { viewHref } from './router.ts'

export const hasBoundaries = computed(
  () => model.value.boundaries.size + model.value.parts.size > 0,
)

/** The pages about crates and operations then have nothing to show. */
export const hasOnlyBoundaries = computed(
  () => hasBoundaries.value && model.value.crates.size === 0,
)

/** By name. Both are empty while the boundaries go unchecked. */
export const checkedBoundaries = computed(
  () => new Map(project.value?.boundaries?.boundaries.map((one) => [one.name, one])),
)
export const checkedParts = computed(
  () => new Map(project.value?.boundaries?.parts.map((one) => [one.name, one])),
)

export const problemsByBoundary = computed(() =>
  groupBy(project.value?.problems ?? [], ({ boundary }) => boundary),
)

/** The page of the boundary, the part, or both, that have this name. */
export function boundaryHref(name: string): string {
  return viewHref('boundaries', { name })
}
