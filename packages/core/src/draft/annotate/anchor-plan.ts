/** Plans the units and annotates the source in memory, until every annotation holds. */
import type { IndexedFile, SourceSymbol } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { Entry } from '../plan/outline.ts'
import { type Plan, type PlanOptions, planUnits } from '../plan/plan.ts'
import {
  annotateFile,
  type AnnotationResult,
  type Extract,
  type NewAnnotation,
} from './annotate.ts'

export interface AnnotatedFile {
  readonly before: IndexedFile
  readonly after: IndexedFile
  readonly count: number
}

/** A file, or a declaration in it, that stays out of the draft. */
export interface LeftOut {
  readonly file: string
  readonly symbol?: SourceSymbol
  readonly reason: 'unparsed' | 'unannotatable' | 'unclaimed'
}

export interface AnchoredPlan extends Plan {
  readonly annotated: readonly AnnotatedFile[]
  readonly leftOut: readonly LeftOut[]
}

export function anchorPlan(
  options: PlanOptions & { readonly extract: Extract },
  untouchable: Iterable<string>,
  shouldAnchor: (entry: Entry) => boolean,
): AnchoredPlan {
  const { graph, extract } = options
  const excluded = new Set<string | SourceSymbol>(untouchable)
  const leftOut: LeftOut[] = []
  const attempts = new Map<string, AnnotationResult>()

  function attempt(before: IndexedFile, annotations: readonly NewAnnotation[]): AnnotationResult {
    const key = JSON.stringify([before.facts.file, annotations])
    if (!attempts.has(key)) attempts.set(key, annotateFile(before, annotations, extract))
    return attempts.get(key)!
  }

  // Excluding a declaration may free its name for another, so plan again until nothing fails.
  for (;;) {
    const plan = planUnits(options, excluded)
    const pending = plan.outline.pending.filter(({ entry }) => shouldAnchor(entry))
    const annotated: AnnotatedFile[] = []
    const known = excluded.size

    for (const [file, own] of groupBy(pending, ({ site }) => site.file)) {
      const before = graph.files.get(file)!
      const annotations = own.map(({ entry, site: { index } }) => ({ path: pathOf(entry), index }))
      const result = attempt(before, annotations)
      annotated.push({ before, after: result.file, count: annotations.length })

      for (const one of new Set(result.failures)) {
        excluded.add(one)
        const symbol = typeof one === 'string' ? undefined : one
        leftOut.push({ file, symbol, reason: 'unannotatable' })
      }
    }
    if (excluded.size === known) return { ...plan, annotated, leftOut }
  }
}

const pathOf = ({ id }: Entry): string => id.replace(/^\w+/, 'crate')
