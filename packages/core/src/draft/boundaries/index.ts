/** Drafts the boundaries that a project keeps today. */
import type { Universe } from '../../check/index.ts'
import { timed } from '../../util/timing.ts'
import { Judge } from './judge.ts'
import { layoutOf } from './layout.ts'
import { proposeOutside } from './outside.ts'
import { proposeStructure } from './structure.ts'
import { surveyProject } from './survey.ts'
import { type BoundaryDraft, writeDraft } from './write.ts'

export { countGaps } from './judge.ts'
export type { BoundaryDraft, DraftedBoundary } from './write.ts'

/** The model is valid, or has no file. The draft repeats none of its names and rules. */
export function draftBoundaries(universe: Universe): BoundaryDraft {
  const survey = timed('survey the project', () => surveyProject(universe))
  const context = { survey, layout: layoutOf(survey), judge: new Judge(universe, survey) }
  const rules = [
    ...timed('try rules on imports', () => proposeStructure(context)),
    ...timed('try rules on packages and effects', () => proposeOutside(context)),
  ]
  return writeDraft(rules, universe.model)
}
