/**
 * Hash routes. `#/ID` is a unit. Other views are `#/-/NAME`, which no crate can be called.
 * On any route, `file` and `line` open the source pane.
 */
import { signal } from '@preact/signals'
import {
  findDeclaration,
  findOperation,
  findUnit,
  isModule,
  isOperation,
  type Model,
  type Unit,
} from '@unplugin-sage/core/model'

export type Params = Record<string, string | number | undefined>

export interface Route {
  readonly path: string
  readonly params: URLSearchParams
  /** Its position in this page's history. */
  readonly entry: number
  /** It was reached by Back, Forward or a reload. */
  readonly isReturn: boolean
}

export const route = signal(readRoute(-1))
export const lastEntry = signal(route.value.entry)

addEventListener('hashchange', () => {
  route.value = readRoute(route.value.entry)
  lastEntry.value = Math.max(route.value.entry, route.value.isReturn ? lastEntry.value : 0)
})

function entryOfState(): number | undefined {
  return (history.state as { entry?: number } | null)?.entry
}

function readRoute(previous: number): Route {
  const isReturn = entryOfState() !== undefined
  const entry = entryOfState() ?? previous + 1
  history.replaceState({ entry }, '')

  const hash = location.hash.replace(/^#\/?/, '')
  const [written] = hash.split('?', 1)
  const params = new URLSearchParams(hash.slice(written.length))
  return { path: decode(written), params, entry, isReturn }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function hrefTo(target: string, params: Params = {}): string {
  const query = Object.entries(params)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([key, value]) => `${key}=${encodeURIComponent(value!).replace(/%3A|%2F/g, decode)}`)
  return `#/${target}${query.length > 0 ? `?${query.join('&')}` : ''}`
}

export function viewHref(name: string, params?: Params): string {
  return hrefTo(name && `-/${name}`, params)
}

/** The present route with some parameters changed. `undefined` removes one. */
export function hrefWith(changes: Params): string {
  return hrefTo(route.value.path, { ...Object.fromEntries(route.value.params), ...changes })
}

export function param(name: string): string | undefined {
  return route.value.params.get(name) ?? undefined
}

export function go(href: string): void {
  location.hash = href
}

/** Distinct for each unit, so it also serves as a key that outlives a model. */
export function unitHref(unit: Unit): string {
  return `#/${unit.id}${isShadowed(unit) ? `?is=${isOperation(unit) ? 'method' : 'type'}` : ''}`
}

/** A class in a crate's root may share its name, and so its id, with a module. */
function isShadowed(unit: Unit): boolean {
  if (isModule(unit) || unit.module.kind !== 'crate') return false
  const { modules } = unit.module.crate
  if (!isOperation(unit)) return modules.has(unit.name)
  return modules.get(unit.owner.name)?.declarations.has(unit.name) ?? false
}

export function unitAt(model: Model, { path: id, params }: Route): Unit | undefined {
  if (params.get('is') === 'method') return findOperation(model, id)
  return params.get('is') === 'type' ? findDeclaration(model, id) : findUnit(model, id)
}
