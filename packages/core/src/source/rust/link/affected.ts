/** The files whose links may be wrong while another file does not parse. */
import { cached } from '../../../util/index.ts'
import type { Crate, Unit } from './definitions.ts'
import { cratesSeenBy } from './visibility.ts'

/** Those of its crate, of the crates that use that one, and those of its package that no target has. */
export function indexAffectedFiles(units: readonly Unit[]): (unit: Unit) => readonly string[] {
  const ofCrate = cached((crate: Crate) =>
    units
      .filter(({ crates, isReachable }) =>
        crates.some(
          (one) => cratesSeenBy(one).has(crate) || (!isReachable && one.package === crate.package),
        ),
      )
      .map(({ file }) => file),
  )
  return ({ crates }) => (crates.length === 1 ? ofCrate(crates[0]) : crates.flatMap(ofCrate))
}
