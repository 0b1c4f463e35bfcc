/** How a page was left, for when Back, Forward or a reload returns to it. */
import { createContext } from 'preact'
import { useContext, useState } from 'preact/hooks'
import type { Route } from './router.ts'
import { withStorage } from './storage.ts'

export interface Visit {
  /** Entries of the history that differ only in a filter or the source pane are one page. */
  readonly page: string
  top: number
  readonly kept: Record<string, unknown>
}

const KEY = `unplugin-sage:visits:${location.pathname}`
const MOST_STORED = 100

const visits = new Map<number, Visit>(
  withStorage('sessionStorage', (storage) => JSON.parse(storage.getItem(KEY) ?? '[]')),
)
addEventListener('pagehide', () => {
  const latest = JSON.stringify([...visits].slice(-MOST_STORED))
  withStorage('sessionStorage', (storage) => storage.setItem(KEY, latest))
})

let current: Visit | undefined

export function visitAt({ entry, isReturn }: Route, page: string): Visit {
  const known = isReturn ? visits.get(entry) : undefined
  if (current?.page !== page) current = known?.page === page ? known : { page, top: 0, kept: {} }
  visits.delete(entry)
  visits.set(entry, current)
  return current
}

/** Tells apart the parts of a page that keep something under one name. */
export const KeptScope = createContext('')

/** Like `useState`, for what a page's height depends on. It must be JSON. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const key = `${useContext(KeptScope)} ${name}`
  const [value, setValue] = useState((current?.kept[key] as Value | undefined) ?? initial)
  return [
    value,
    (next) => {
      if (current) current.kept[key] = next
      setValue(next)
    },
  ]
}
