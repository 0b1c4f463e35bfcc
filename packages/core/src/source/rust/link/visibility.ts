import type { Visibility } from '../detail.ts'
import { parentsOf, type Scope } from './definitions.ts'

/** Whether code in `viewer` may name something that `home` declares with this visibility. */
export function isVisible(visibility: Visibility | undefined, home: Scope, viewer: Scope): boolean {
  if (visibility === 'public' || home.module === viewer.module) return true
  if (visibility === 'crate') {
    return home.unit.crates.some((one) => viewer.unit.crates.includes(one))
  }

  const limits = visibility === 'super' ? parentsOf(home.module) : [home.module]
  return limits.some((limit) => isInside(viewer.module, limit))
}

function isInside(module: Scope, outer: Scope): boolean {
  // A file has several parents if several modules declare it, and `#[path]` can form a cycle.
  const ancestors = [module]
  for (const ancestor of ancestors) {
    if (ancestor === outer) return true
    for (const parent of parentsOf(ancestor)) {
      if (!ancestors.includes(parent)) ancestors.push(parent)
    }
  }
  return false
}
