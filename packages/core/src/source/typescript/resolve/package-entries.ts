/** The paths that a `package.json` gives for a subpath or an `#import`. */
import { isRecord } from '../../../util/index.ts'

export type Manifest = Record<string, unknown>

const MAX_CONDITIONS = 8

export function entriesOf(manifest: Manifest, subpath: string, kind: string): string[] {
  const { source } = manifest
  const built = builtEntriesOf(manifest, subpath, kind)
  return subpath === '.' && typeof source === 'string' ? [source, ...built] : built
}

function builtEntriesOf(manifest: Manifest, subpath: string, kind: string): string[] {
  const { exports } = manifest

  if (exports != null) {
    const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'))
    return targetsIn(hasSubpaths ? exports : { '.': exports }, subpath, kind)
  }

  if (subpath !== '.') return [subpath, `src/${subpath}`]
  const fields = [manifest.module, manifest.main, manifest.types]
  return [...fields.filter((field) => typeof field === 'string'), 'index', 'src/index']
}

/** Looks a key up in `exports` or `imports`. Of several patterns, the longest prefix wins. */
export function targetsIn(map: unknown, key: string, kind: string): string[] {
  if (!isRecord(map)) return []
  if (Object.hasOwn(map, key)) return pathsIn(map[key], kind)

  const patterns = Object.keys(map).filter((pattern) => pattern.includes('*'))
  for (const pattern of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [prefix, suffix] = pattern.split('*')
    if (!key.startsWith(prefix) || !key.endsWith(suffix)) continue

    const middle = key.slice(prefix.length, key.length - suffix.length)
    return pathsIn(map[pattern], kind).map((path) => path.replaceAll('*', () => middle))
  }
  return []
}

/** The paths under every condition, with those for the other kind of import last. */
function pathsIn(target: unknown, kind: string, depth = 0): string[] {
  if (typeof target === 'string') return target.startsWith('./') ? [target] : []
  if (typeof target !== 'object' || !target || depth > MAX_CONDITIONS) return []

  const opposite = kind === 'import' ? 'require' : 'import'
  return Object.entries(target)
    .sort(([a], [b]) => Number(a === opposite) - Number(b === opposite))
    .flatMap(([, nested]) => pathsIn(nested, kind, depth + 1))
}
