import type { FileLinks } from '../../source/index.ts'

type Node = Record<string, unknown>

/** Deep equality in linear time: a list of candidates that many sites share is compared once. */
export function sameLinks(before: readonly FileLinks[], after: readonly FileLinks[]): boolean {
  const equalTo = new Map<unknown, unknown>()

  function isSame(a: unknown, b: unknown): boolean {
    if (a === b) return true
    if (!isNode(a) || !isNode(b)) return false
    if (equalTo.get(a) === b) return true

    const keys = Object.keys(a)
    const holds = keys.length === Object.keys(b).length && keys.every((k) => isSame(a[k], b[k]))
    if (holds && Array.isArray(a) && keys.length > 1) equalTo.set(a, b)
    return holds
  }

  return isSame(before, after)
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null
}
