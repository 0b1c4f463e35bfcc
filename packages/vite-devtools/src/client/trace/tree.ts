/** Observed calls as the rows of a tree, whether they are live or from a saved trace. */
import type { Call, Finding } from '@unplugin-sage/core/observe'
import { addTo } from '@unplugin-sage/core/util'

export interface TreeFinding extends Finding {
  /** How often it happened in the running app. */
  readonly count?: number
  /** The app's code was edited after it last happened. */
  readonly isOutdated?: boolean
  /** Its line in a saved trace. */
  readonly line?: number
}

export interface TreeCall extends Call {
  readonly key: string
  readonly parentKey: string | undefined
  readonly findings: readonly TreeFinding[]
  /** The name of Vite's environment. */
  readonly environment?: string
}

export interface Row<Item extends TreeCall = TreeCall> {
  readonly call: Item
  readonly depth: number
  /** Absent if it made no calls. */
  readonly isOpen?: boolean
  /** The worst that was found at it, or if it is closed, anywhere below it. */
  readonly severity?: Finding['severity']
}

function worstOf(findings: readonly Finding[]): Finding['severity'] | undefined {
  return (findings.find(({ severity }) => severity === 'error') ?? findings[0])?.severity
}

export class CallTree<Item extends TreeCall = TreeCall> {
  readonly #byKey = new Map<string, Item>()
  readonly #children = new Map<Item | undefined, Item[]>()
  readonly #worstBelow = new Map<Item, Finding['severity']>()

  /** `calls` are in the order of entry. One whose parent is not before it stands at the top. */
  constructor(readonly calls: readonly Item[]) {
    const parents = calls.map((call) => {
      const parent = this.find(call.parentKey)
      addTo(this.#children, parent, call)
      this.#byKey.set(call.key, call)
      return parent
    })

    for (let at = calls.length - 1; at >= 0; at--) {
      const parent = parents[at]
      const severity = this.#worstWithin(calls[at])
      if (parent && severity && this.#worstBelow.get(parent) !== 'error') {
        this.#worstBelow.set(parent, severity)
      }
    }
  }

  find(key: string | undefined): Item | undefined {
    return key === undefined ? undefined : this.#byKey.get(key)
  }

  /** The keys of the calls around one. */
  ancestorsOf(call: Item): Set<string> {
    const keys = new Set<string>()
    let next = this.find(call.parentKey)
    for (; next && !keys.has(next.key); next = this.find(next.parentKey)) keys.add(next.key)
    return keys
  }

  rows(closed: ReadonlySet<string>): Row<Item>[] {
    const rows: Row<Item>[] = []
    const pending = (this.#children.get(undefined) ?? []).map((call) => ({ call, depth: 0 }))
    pending.reverse()

    for (let next = pending.pop(); next; next = pending.pop()) {
      const { call, depth } = next
      const children = this.#children.get(call)
      const isOpen = children && !closed.has(call.key)
      const severity = isOpen ? worstOf(call.findings) : this.#worstWithin(call)
      rows.push({ call, depth, isOpen, severity })
      if (!isOpen) continue
      for (const child of children.toReversed()) pending.push({ call: child, depth: depth + 1 })
    }
    return rows
  }

  #worstWithin(call: Item): Finding['severity'] | undefined {
    const own = worstOf(call.findings)
    return own === 'error' ? own : (this.#worstBelow.get(call) ?? own)
  }
}
