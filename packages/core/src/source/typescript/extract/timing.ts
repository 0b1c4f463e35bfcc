/** When a function runs that is handed to a call, a prop or a property. */
import type * as ast from 'oxc-parser'
import type { Timing } from '../../facts.ts'
import { READ_STORE, RUN_LATER, RUN_NOW, RUN_OPTIONS } from '../generated-code.ts'
import type { Context, Runs } from './context.ts'
import { keyName, memberName, unwrap } from './nodes.ts'

/** By the callee's name. A name with a dot counts only for a method. */
const CALLEES: Record<Exclude<Runs, 'unknown'>, string> = {
  now: `.map .flatMap .filter .find .findIndex .findLast .findLastIndex .some .every .reduce
    .reduceRight .sort .toSorted .forEach .from .replace .replaceAll .groupBy Promise
    useMemo useState memo forwardRef startTransition flushSync
    computed watchEffect createMemo createComputed createRenderEffect createRoot batch untrack .by
    h createVNode createApp createSSRApp mount hydrate ${RUN_NOW} ${RUN_OPTIONS} ${READ_STORE}`,
  later: `.then .catch .finally .on .once .addListener .removeListener .off addEventListener
    removeEventListener setTimeout setInterval setImmediate queueMicrotask nextTick
    requestAnimationFrame requestIdleCallback
    IntersectionObserver MutationObserver PerformanceObserver ResizeObserver
    useEffect useLayoutEffect useInsertionEffect useImperativeHandle useCallback useEffectEvent
    useRef useActionState
    onMounted onBeforeMount onUpdated onBeforeUpdate onUnmounted onBeforeUnmount onActivated
    onDeactivated onErrorCaptured onScopeDispose watchPostEffect
    createEffect onMount onCleanup onDestroy beforeUpdate afterUpdate $effect ${RUN_LATER}`,
}

/** A call of what these return runs the function that they were given. */
const RETURN_THEIR_FUNCTION = new Set(['useCallback', 'useEffectEvent', 'memo', 'forwardRef'])

const RUNS = new Map(
  Object.entries(CALLEES).flatMap(([runs, names]) =>
    names
      .split(/\s+/)
      .map(
        (name) =>
          [name.replace('.', ''), { runs: runs as Runs, isMethod: name.startsWith('.') }] as const,
      ),
  ),
)

const HANDLER = /^on[A-Z:]|^(?:ref|action|formAction)$/

/** Their first argument is a function, and never data. */
const TAKES_FUNCTION = new RegExp(
  `^(?:${`map flatMap findIndex findLastIndex some every reduce reduceRight forEach then catch
    finally setTimeout setInterval setImmediate queueMicrotask nextTick requestAnimationFrame
    requestIdleCallback use(?:Layout)?Effect useCallback useMemo onMount(?:ed)? onUnmounted onDestroy
    debounce throttle memoize promisify`
    .split(/\s+/)
    .join('|')})$`,
)
const TAKES_LISTENER = /^(?:on|once|addListener|addEventListener)$/
const NAMES_FUNCTION = /^on[A-Z]|(?:^c|C)allback$|(?:^f|F)n$|^fetcher$/

export function isHookName(name: string): boolean {
  return name.startsWith('use') && /^use[A-Z]/.test(name)
}

/** The name that its library gives it, if it is imported under another. */
function calleeName(callee: ast.Node, { file }: Pick<Context, 'file'>): string {
  if (callee.type === 'MemberExpression') return memberName(callee) ?? ''
  if (callee.type !== 'Identifier') return ''
  return file.renamedImports.get(callee.name) ?? callee.name
}

export function runsOfArgument(
  node: ast.CallExpression | ast.NewExpression,
  index: number,
  context: Context,
): Runs {
  const { type } = node.arguments[index]
  if (type === 'Literal' || type === 'CallExpression') return 'unknown'

  if (index < 2 && isVueWatch(node.callee, context)) return runsOfWatch(node, index)

  // A hook only compares its dependencies.
  const isList = index > 0 && type === 'ArrayExpression'
  if (isList && isHookName(calleeName(unwrap(node.callee), context))) return 'later'
  return runsOfCallee(node.callee, context)
}

function isVueWatch(callee: ast.Node, { scope, file }: Context): boolean {
  if (!file.usesLibrary || callee.type !== 'Identifier') return false
  const imported = scope.findImport(callee.name)?.libraryImport
  return imported?.from === 'vue' && imported.name === 'watch'
}

/** Its source is read at once, and its callback runs then only if it is `immediate`. */
function runsOfWatch(call: ast.CallExpression | ast.NewExpression, index: number): Runs {
  if (index === 0) return 'now'
  const options = call.arguments.at(2)
  if (!options) return 'later'
  if (options.type !== 'ObjectExpression') return 'unknown'

  const last = options.properties.findLast(
    (one) => one.type !== 'Property' || one.computed || keyName(one.key) === 'immediate',
  )
  if (!last) return 'later'
  if (last.type !== 'Property' || last.computed || last.value.type !== 'Literal') return 'unknown'
  return last.value.value ? 'now' : 'later'
}

/** When it runs the functions that it is given. */
export function runsOfCallee(written: ast.Node, context: Pick<Context, 'file'>): Runs {
  const callee = unwrap(written)
  const known = RUNS.get(calleeName(callee, context))
  return known && (!known.isMethod || callee.type === 'MemberExpression') ? known.runs : 'unknown'
}

export function isCallbackArgument(
  node: ast.CallExpression | ast.NewExpression,
  index: number,
  context: Context,
): boolean {
  if (index > 1 || node.arguments[index].type !== 'MemberExpression') return false
  const name = calleeName(unwrap(node.callee), context)
  if (index === 0) return TAKES_FUNCTION.test(name)
  return TAKES_LISTENER.test(name) && node.arguments[0].type === 'Literal'
}

export const isCallbackProperty = (name: string): boolean => NAMES_FUNCTION.test(name)

export function runsOfProperty(name: string): Runs {
  return HANDLER.test(name) ? 'later' : 'unknown'
}

export function returnsItsFunction(value: ast.Node, context: Context): boolean {
  return (
    value.type === 'CallExpression' && RETURN_THEIR_FUNCTION.has(calleeName(value.callee, context))
  )
}

/** The later of the two. */
export function timingWithin({ timing }: Context, runs: Runs): Timing | undefined {
  return runs === 'now' || timing === 'later' ? timing : runs
}
