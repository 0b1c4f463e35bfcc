import { disk, exists } from '@unplugin-sage/core/host'
import type { ProjectOptions } from '@unplugin-sage/core/project'
import { isRecord, isWithin } from '@unplugin-sage/core/util'
import { isAbsolute, join, resolve } from 'pathe'

/** What the plugin learns from its bundler. */
export interface Host extends Pick<ProjectOptions, 'aliases' | 'outputs'> {
  readonly root: string
  readonly platform?: 'browser'
}

type Alias = NonNullable<Host['aliases']>[number]

export function hostOf(
  root: string,
  outputs: readonly (string | undefined)[],
  aliases: readonly Alias[] = [],
): Host {
  return {
    root,
    outputs: outputs.filter((path) => path !== undefined).map((path) => resolve(root, path)),
    aliases: aliases.map(({ find, replacement }) => ({
      find,
      replacement: rooted(replacement, root),
    })),
  }
}

/**
 * A folder that holds an entry point holds source, whatever else is written there. Without one,
 * all of `dist` is output, since other builds of the project write beside this one.
 */
export function withEntries(host: Host, entries: unknown): Host {
  const list: unknown[] =
    typeof entries === 'object' && entries ? Object.values(entries) : [entries]
  // esbuild may name each as `{ in, out }`, and webpack as `{ import: [] }`.
  const paths = list
    .flatMap((entry) => (isRecord(entry) ? (entry.in ?? entry.import) : entry))
    .flatMap((entry) => (typeof entry === 'string' ? resolve(host.root, entry) : []))
  const dist = resolve(host.root, 'dist')
  const outputs = host.outputs
    ?.flatMap((output) => (output !== dist && isWithin(output, dist) ? [output, dist] : output))
    .filter((output) => !paths.some((path) => isWithin(path, output)))
  return { ...host, outputs }
}

/** `resolve.alias` as an object, in which webpack's `name$` matches the bare name only. */
export function aliasesIn(table: object | false | undefined): Alias[] {
  return Object.entries(table || {}).flatMap(([name, targets]: [string, unknown]) => {
    const [replacement] = [targets].flat()
    if (typeof replacement !== 'string') return []
    const exact = new RegExp(`^${name.slice(0, -1).replace(/[^\w/-]/g, '\\$&')}$`)
    return [{ find: name.endsWith('$') ? exact : name, replacement }]
  })
}

/** esbuild's `./src` and Vite's `/src` both start at the root. */
function rooted(replacement: string, root: string): string {
  const isFromRoot =
    replacement.startsWith('./') ||
    (isAbsolute(replacement) && exists(disk, join(root, replacement)))
  return isFromRoot ? join(root, replacement) : replacement
}
