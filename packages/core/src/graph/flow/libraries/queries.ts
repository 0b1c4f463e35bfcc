/** TanStack Query: which of its functions run a query at once, and which leave it for later. */
import { type Flow, type Model, namesOf, tableOf } from '../library.ts'
import { SURE, UNKNOWN, type Values } from '../state.ts'
import { isFunction, unionOf } from '../values.ts'
import { argument, returnsFirst } from './models.ts'

const READ_AT_ONCE = [...namesOf('select initialData placeholderData enabled')]

const optionOf = (flow: Flow, options: Values, name: string): Values =>
  flow
    .get(
      options.filter(({ thing }) => thing.maker),
      name,
    )
    .filter(isFunction)

/** The request is sent once the component has mounted. */
const subscribes: Model = (call, flow, self) => {
  const read = unionOf(READ_AT_ONCE.map((name) => optionOf(flow, argument(call, 0), name)))
  flow.run(read, { args: [], rest: UNKNOWN }, { isHanded: true, timing: 'unknown' })
  return flow.doubting(SURE, () => flow.unmodelled(call, self), { isHanded: true, timing: 'later' })
}

/** What comes back is data, and must not pass for the client with all its callbacks. */
const fetches: Model = (call, flow, self) => {
  flow.run(optionOf(flow, argument(call, 0), 'queryFn'), { args: [], rest: UNKNOWN })
  flow.unmodelled(call, self)
  return UNKNOWN
}

const FUNCTIONS: Record<string, Model> = {
  'queryOptions infiniteQueryOptions mutationOptions': returnsFirst,
  'useQuery useInfiniteQuery useQueries useMutation': subscribes,
  'useSuspenseQuery useSuspenseInfiniteQuery usePrefetchQuery usePrefetchInfiniteQuery': fetches,
}

export const QUERY_FUNCTIONS = ['react', 'preact', 'vue'].flatMap((framework) =>
  tableOf(FUNCTIONS, `@tanstack/${framework}-query.`),
)

export const QUERY_METHODS = tableOf({
  [`fetchQuery fetchInfiniteQuery prefetchQuery prefetchInfiniteQuery
    ensureQueryData ensureInfiniteQueryData`]: fetches,
})
