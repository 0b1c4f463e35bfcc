import { computed, effect, signal } from '@preact/signals'
import type { Unit } from '@unplugin-sage/core/model'
import { ancestorsOf, childrenOf, cratesOf } from '../../shared/units.ts'
import { model } from '../state/project.ts'
import { route, unitAt, unitHref } from '../state/router.ts'

export interface Row {
  readonly unit: Unit
  readonly href: string
  readonly depth: number
  /** `undefined` for a leaf. */
  readonly isOpen: boolean | undefined
}

/** So few crates start open. */
const FEW_CRATES = 4

/** By route, so that it outlives each model. */
const opened = signal(new Map<string, boolean>())

const currentUnit = computed(() => unitAt(model.value, route.value))
export const currentHref = computed(() => currentUnit.value && unitHref(currentUnit.value))

/** The route of the row that the keyboard is on. */
export const cursor = signal<string>()

export const rows = computed(() => {
  const crates = cratesOf(model.value)
  const found: Row[] = []

  function add(unit: Unit, depth: number): void {
    const href = unitHref(unit)
    const children = childrenOf(unit)
    const isOpen = opened.value.get(href) ?? (depth === 0 && crates.length <= FEW_CRATES)
    found.push({ unit, href, depth, isOpen: children.length > 0 ? isOpen : undefined })
    if (isOpen) for (const child of children) add(child, depth + 1)
  }

  for (const { root } of crates) add(root, 0)
  return found
})

export function setOpen(hrefs: readonly string[], isOpen: boolean): void {
  opened.value = new Map([...opened.peek(), ...hrefs.map((href) => [href, isOpen] as const)])
}

// Going to a unit shows it in the tree. After a new model, or Back, what was closed stays closed.
effect(() => {
  if (!currentHref.value) return
  const unit = currentUnit.peek()!
  const hrefs = [...ancestorsOf(unit), unit].map(unitHref)
  const closed = hrefs.findIndex(
    (href) => route.peek().isReturn && opened.peek().get(href) === false,
  )
  setOpen(closed < 0 ? hrefs : hrefs.slice(0, closed), true)
  cursor.value = hrefs.at(closed)
})
