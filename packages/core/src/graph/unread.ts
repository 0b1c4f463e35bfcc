/** The imports behind which there may be code that the graph does not hold. */
import type { CodeGraph } from '../source/index.ts'
import { cached, memoize } from '../util/index.ts'
import { dependencyKindOf } from './dependencies.ts'
import type { Call } from './edge.ts'
import { instructionsOf } from './instructions.ts'
import { importsIn, type ModuleImport } from './modules.ts'

export type Unread =
  /** `undeclared` looks like a package, but is neither listed nor installed, so it may be an alias. */
  | { readonly cause: 'computed' | 'unresolved' | 'undeclared' | 'outside' | 'generated' }
  /** `unresolved` in a language that has no aliases. */
  | { readonly cause: 'missing' }
  /** `skipped` is ignored or excluded. `unsupported` is of a kind that no parser here reads. */
  | { readonly cause: 'skipped' | 'unsupported'; readonly target: string }

const SOURCE = /(?<!\.d)\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx)$/
const UNSUPPORTED = /\.(?:svx|marko|coffee|civet|g[jt]s)$/
/** Listed one by one, since `./user.model` and `./api.mock` are code. */
const ASSET =
  /\.(?:css|s[ac]ss|less|styl|pcss|json[c5]?|ya?ml|toml|xml|csv|txt|md|html?|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|pdf|wasm|node|glsl|g(?:raph)?ql|sql|po)(?:\?.*)?$|[?&](?:raw|url|inline)\b/i

/** Whether a file holds imports and code, in a language that is not read. */
export const isUnsupported = (file: string): boolean => UNSUPPORTED.test(file)

export function unreadBehind(graph: CodeGraph, imported: ModuleImport): Unread | undefined {
  const { file, site, link } = imported
  if (site.computed) return { cause: 'computed' }
  if (link.status === 'unresolved') {
    if (ASSET.test(site.name)) return undefined
    const hasAliases = graph.files.get(file)!.facts.language === 'typescript'
    return { cause: hasAliases ? 'unresolved' : 'missing' }
  }

  const target = link.targets.find(
    (one) => !graph.files.has(one) && (SOURCE.test(one) || isUnsupported(one)),
  )
  if ((target === undefined && !link.notFound) || ASSET.test(site.name)) return undefined
  if (target !== undefined) {
    return { cause: isUnsupported(target) ? 'unsupported' : 'skipped', target }
  }
  if (link.notFound && link.notFound !== 'uninstalled') return { cause: link.notFound }

  const isUnlisted =
    link.origin?.kind === 'package' && dependencyKindOf(graph, file, link.origin) === 'unlisted'
  return isUnlisted && mayBeAlias(graph, site.name) ? { cause: 'undeclared' } : undefined
}

/** In `m.save()`, `m` is from a file that was not read. That is a gap itself, and a better one than a guess. */
export function isGuessOnUnread(graph: CodeGraph, { from, site, link }: Call): boolean {
  if (!link.byName) return false
  const file = graph.files.get(from.file)!
  const unread = skippedImportsIn(graph)(from.file)
  if (unread.size === 0) return false

  const code = instructionsOf(file)
  const call = code.calls.get(code.offsetOf(site))
  if (call?.one.key === undefined || site.kind === 'reference') return false
  let source = code.sourceOf(call.owner, call.one.callee)
  if (source?.one.op === 'get') source = code.sourceOf(source.owner, source.one.object)
  return source?.one.op === 'module' && unread.has(file.facts.imports[source.one.site!])
}

const skippedImportsIn = cached((graph: CodeGraph) =>
  memoize((file: string) => {
    const skipped = importsIn(graph, file).filter(
      (one) => !one.isErased && unreadBehind(graph, one)?.cause === 'skipped',
    )
    return new Set(skipped.map(({ site }) => site))
  }),
)

/**
 * Before an install, a package that only another one brings is missing too. So it must begin or
 * end as a path of the project does, like `@db` or `app/db/rows`.
 */
function mayBeAlias(graph: CodeGraph, specifier: string): boolean {
  const [first, ...rest] = stemsOf(specifier)
  return [first, rest.slice(-2).join('/')].some((name) => name && namesIn(graph).has(name))
}

const stemsOf = (path: string): string[] =>
  path
    .toLowerCase()
    .replace(/^@|\.[^/]*/g, '')
    .split('/')

/** Those of files and folders, alone and with the folder that holds them. */
const namesIn = cached(({ files }: CodeGraph) => {
  const paths = [...files.keys()].map(stemsOf)
  return new Set(
    paths.flatMap((stems) => stems.flatMap((stem, at) => [stem, `${stems[at - 1] ?? ''}/${stem}`])),
  )
})
