/** Tells whether the model already has a rule on the same matter. The team's own wording stands. */
import { analyzeBoundaries, type BoundaryAnalysis, type Universe } from '../../check/index.ts'
import type { Survey } from './survey.ts'

type Checked = BoundaryAnalysis['clauses'][number]

export function restatementFinder(universe: Universe, survey: Survey): (trial: Checked) => boolean {
  if (universe.model.boundaries.size === 0) return () => false
  const { clauses } = analyzeBoundaries(universe)
  const items = [...universe.graph.files.keys(), ...survey.imported, ...survey.used]

  function isSameMatter({ clause: old, files }: Checked, trial: Checked): boolean {
    const { node, sets } = trial.clause
    if (!survey.shipped.some((file) => files.has(file) && trial.files.has(file))) return false
    if (old.node.kind === 'layers' && (node.kind === 'layers' || node.kind === 'never')) {
      const ordered = sets.filter((set) => [...files].some((file) => set.memberOf(file)))
      const layers = old.sets.filter((set) => [...trial.files].some((file) => set.memberOf(file)))
      return ordered.length > 1 && (node.kind === 'never' || layers.length > 1)
    }
    if (!node.verb || !old.node.verb) {
      const isSplitAlike = old.sets[0].words.has('each') === sets[0].words.has('each')
      return node.kind === old.node.kind && (node.kind !== 'acyclic' || isSplitAlike)
    }

    const [target, oldTarget] = [sets[1], old.sets[1]]
    if (target.words.has('dev_packages')) return oldTarget.words.has('dev_packages')
    return (
      (node.verb === 'imports') === ['imports', 'loads'].includes(old.node.verb) &&
      items.some((item) => target.memberOf(item) && oldTarget.memberOf(item))
    )
  }
  return (trial) => clauses.some((old) => isSameMatter(old, trial))
}
