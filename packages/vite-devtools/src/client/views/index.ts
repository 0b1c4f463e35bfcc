import type { FunctionComponent } from 'preact'
import { hasBoundaries, hasOnlyBoundaries } from '../state/boundaries.ts'
import { hasNoModel } from '../state/project.ts'
import { type Params, type Route, viewHref } from '../state/router.ts'
import { evidence } from '../state/rules.ts'
import { ViolationCount } from '../trace/violation-count.tsx'
import type { IconName } from '../ui/icon.tsx'
import { lazy } from '../ui/lazy.tsx'
import { BoundariesView } from './boundaries.tsx'
import { CallsView, functionInView } from './calls.tsx'
import { Overview } from './overview.tsx'
import { ProblemCount, ProblemsView } from './problems.tsx'
import { ReachView } from './reach.tsx'
import { RulesView } from './rules.tsx'

/** A tab of the top bar, at `#/-/NAME`. */
export interface View {
  readonly name: string
  readonly title: string
  readonly icon: IconName
  readonly Page: FunctionComponent
  readonly Badge?: FunctionComponent
  /** The parameter that makes it another page, which has its own title and scroll. */
  readonly subject?: string
  /** What the tab takes along from the page that is on screen. */
  readonly params?: () => Params
  /** Whether the model gives it anything to show. Its route works even so. */
  readonly hasTab?: () => boolean
}

const unlessOnlyBoundaries = (): boolean => !hasOnlyBoundaries.value && !hasNoModel.value

export const VIEWS: readonly View[] = [
  { name: '', title: 'Overview', icon: 'overview', Page: Overview },
  {
    name: 'map',
    title: 'Map',
    icon: 'map',
    Page: lazy(async () => (await import('../map/pages.tsx')).MapPage),
  },
  {
    name: 'boundaries',
    title: 'Boundaries',
    icon: 'boundary',
    Page: BoundariesView,
    subject: 'name',
    hasTab: () => hasBoundaries.value,
  },
  {
    name: 'calls',
    title: 'Calls',
    icon: 'calls',
    Page: CallsView,
    params: () => ({ of: functionInView() }),
  },
  {
    name: 'reach',
    title: 'Reach',
    icon: 'reach',
    Page: ReachView,
    params: () => ({ from: functionInView() }),
  },
  {
    name: 'rules',
    title: 'Rules',
    icon: 'rule',
    Page: RulesView,
    subject: 'name',
    hasTab: () => unlessOnlyBoundaries() || Boolean(evidence.value?.rules.length),
  },
  {
    name: 'trace',
    title: 'Trace',
    icon: 'trace',
    Page: lazy(async () => (await import('./trace.tsx')).TraceView),
    Badge: ViolationCount,
    hasTab: unlessOnlyBoundaries,
  },
  { name: 'problems', title: 'Problems', icon: 'warning', Page: ProblemsView, Badge: ProblemCount },
]

export function viewAt({ path }: Route): View | undefined {
  return VIEWS.find(({ name }) => viewHref(name) === `#/${path}`)
}
