/** The paths that a `package.json` gives for a subpath or an `#import`. */
import { isRecord } from '../../../util/index.ts'

export type Manifest = Record<string, unknown>

/** The conditions of which a build takes one. Any project may be built for the first two. */
const PLATFORMS = 'node browser worker workerd edge-light deno bun react-native react-server'.split(
  ' ',
)
const MAX_CONDITIONS = 8

/** The platforms among which `exports` or `imports` choose, if they do. */
export function platformsOf({ exports, imports }: Manifest): string[] {
  const named = new Set<string>()
  const values = [exports, imports]
  // This list grows while it is read.
  for (const value of values) {
    for (const [key, nested] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
      if (PLATFORMS.includes(key)) named.add(key)
      values.push(nested)
    }
  }
  return named.size > 0 ? PLATFORMS.filter((one, at) => at < 2 || named.has(one)) : []
}

/** `platform` leaves out the paths that are for other platforms, or for types. */
interface Conditions {
  kind: string
  platform?: string
}

export function entriesOf(manifest: Manifest, subpath: string, conditions: Conditions): string[] {
  const { source } = manifest
  const built = builtEntriesOf(manifest, subpath, conditions)
  return subpath === '.' && typeof source === 'string' ? [source, ...built] : built
}

function builtEntriesOf(manifest: Manifest, subpath: string, conditions: Conditions): string[] {
  const { exports } = manifest

  if (exports != null) {
    const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'))
    return targetsIn(hasSubpaths ? exports : { '.': exports }, subpath, conditions)
  }

  if (subpath !== '.') return [subpath, `src/${subpath}`]
  const fields = [manifest.module, manifest.main, manifest.types]
  return [...fields.filter((field) => typeof field === 'string'), 'index', 'src/index']
}

/** Looks a key up in `exports` or `imports`. Of several patterns, the longest prefix wins. */
export function targetsIn(map: unknown, key: string, conditions: Conditions): string[] {
  if (!isRecord(map)) return []
  if (Object.hasOwn(map, key)) return pathsIn(map[key], conditions)

  const patterns = Object.keys(map).filter((pattern) => pattern.includes('*'))
  for (const pattern of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [prefix, suffix] = pattern.split('*')
    if (!key.startsWith(prefix) || !key.endsWith(suffix)) continue

    const middle = key.slice(prefix.length, key.length - suffix.length)
    return pathsIn(map[pattern], conditions).map((path) => path.replaceAll('*', () => middle))
  }
  return []
}

/** The paths under the conditions, with those for the other kind of import last. */
function pathsIn(target: unknown, conditions: Conditions, depth = 0): string[] {
  if (typeof target === 'string') return target.startsWith('./') ? [target] : []
  if (typeof target !== 'object' || !target || depth > MAX_CONDITIONS) return []

  const { kind, platform } = conditions
  const applies = (key: string): boolean =>
    !platform || key === platform || !(key === 'types' || PLATFORMS.includes(key))
  const opposite = kind === 'import' ? 'require' : 'import'
  return Object.entries(target)
    .filter(([key]) => applies(key))
    .sort(([a], [b]) => Number(a === opposite) - Number(b === opposite))
    .flatMap(([, nested]) => pathsIn(nested, conditions, depth + 1))
}
