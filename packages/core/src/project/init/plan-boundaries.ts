/** Works out what `sage init --boundaries` would write, and writes none of it. */
import { join, relative } from 'pathe'
import { type BoundaryDraft, countGaps, draftBoundaries } from '../../draft/index.ts'
import { disk, exists, type FileChange } from '../../host/index.ts'
import type { Snapshot } from '../snapshot.ts'

export interface BoundariesPlan {
  readonly draft: BoundaryDraft
  /** A new file. Absent if no rule holds that the model lacks. */
  readonly change?: FileChange
  /** How many imports and files its rules cannot see into. */
  readonly gaps: number
}

/** The snapshot has a graph, and its model is valid or has no file. */
export function planBoundaries(snapshot: Snapshot): BoundariesPlan {
  const { root, model, modelFolder, settings } = snapshot
  const graph = snapshot.graph!
  const files = [...graph.files.keys()]
  const universe = { model, graph, files, tests: settings.tests }
  const draft = draftBoundaries(universe)
  if (draft.held.length === 0) return { draft, gaps: 0 }

  let path = join(modelFolder, 'boundaries.sage')
  for (let number = 2; exists(disk, path); number++) {
    path = join(modelFolder, `boundaries_${number}.sage`)
  }
  const file = relative(root, path)
  return { draft, change: { file, after: draft.text }, gaps: countGaps(universe, file, draft.text) }
}
