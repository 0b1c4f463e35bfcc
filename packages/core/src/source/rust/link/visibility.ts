import { cached, reachable } from '../../../util/index.ts'
import type { Visibility } from '../detail.ts'
import { type Crate, parentsOf, type Scope } from './definitions.ts'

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

/** A crate, and those of the project that it depends on, directly or not. */
export const cratesSeenBy = cached((user: Crate): ReadonlySet<Crate> =>
  reachable([user], ({ externs }) =>
    [...externs.values()].flatMap((root) => (root.is === 'scope' ? root.unit.crates : [])),
  ),
)

/** Whether code in the crate `user` can have a value of a type that `home` declares. */
export function isSeenBy(user: Crate, { unit }: Scope): boolean {
  return unit.crates.some(
    (crate) => cratesSeenBy(user).has(crate) || crate.package === user.package,
  )
}
