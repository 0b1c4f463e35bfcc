/** Plans the units and annotates the source in memory, until every annotation holds. */
import type { IndexedFile, SourceSymbol } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { Entry } from '../plan/outline.ts'
import { type Plan, type PlanOptions, planUnits } from '../plan/plan.ts'
import { type Annotated, annotateFile, type Extract, type Wanted } from './annotate.ts'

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
  excluded: Iterable<string>,
  isWanted: (entry: Entry) => boolean,
): AnchoredPlan {
  const { graph, extract } = options
  const unfit = new Set<string | SourceSymbol>(excluded)
  const leftOut: LeftOut[] = []
  const attempts = new Map<string, Annotated>()

  function attempt(before: IndexedFile, wanted: readonly Wanted[]): Annotated {
    const key = JSON.stringify([before.facts.file, wanted])
    if (!attempts.has(key)) attempts.set(key, annotateFile(before, wanted, extract))
    return attempts.get(key)!
  }

  // Each round but the last leaves something more out, and that may free a name for another.
  for (;;) {
    const plan = planUnits(options, unfit)
    const pending = plan.outline.pending.filter(({ entry }) => isWanted(entry))
    const annotated: AnnotatedFile[] = []
    const known = unfit.size

    for (const [file, own] of groupBy(pending, ({ site }) => site.file)) {
      const before = graph.files.get(file)!
      const wanted = own.map(({ entry, site: { index } }) => ({ path: pathOf(entry), index }))
      const result = attempt(before, wanted)
      annotated.push({ before, after: result.file, count: wanted.length })

      for (const one of new Set(result.unfit)) {
        unfit.add(one)
        const symbol = typeof one === 'string' ? undefined : one
        leftOut.push({ file, symbol, reason: 'unannotatable' })
      }
    }
    if (unfit.size === known) return { ...plan, annotated, leftOut }
  }
}

const pathOf = ({ id }: Entry): string => id.replace(/^\w+/, 'crate')
