import { disk, exists } from '@unplugin-sage/core/host'
import type { ProjectOptions } from '@unplugin-sage/core/project'
import { type Alias, aliasOf } from '@unplugin-sage/core/source'
import { isRecord, isWithin } from '@unplugin-sage/core/util'
import { isAbsolute, join, resolve } from 'pathe'

/** What the plugin learns from its bundler. */
export interface Host extends Pick<ProjectOptions, 'aliases' | 'outputs'> {
  readonly root: string
  readonly platform?: 'browser'
}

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
  const paths = entryPaths(host.root, entries)
  const dist = resolve(host.root, 'dist')
  const outputs = host.outputs
    ?.flatMap((output) => (output !== dist && isWithin(output, dist) ? [output, dist] : output))
    .filter((output) => !paths.some((path) => isWithin(path, output)))
  return { ...host, outputs }
}

export function entryPaths(root: string, entries: unknown): string[] {
  const list: unknown[] =
    typeof entries === 'object' && entries ? Object.values(entries) : [entries]
  // esbuild may name each as `{ in, out }`, and webpack as `{ import: [] }`.
  return list
    .flatMap((entry) => (isRecord(entry) ? (entry.in ?? entry.import) : entry))
    .flatMap((entry) => (typeof entry === 'string' ? resolve(root, entry) : []))
}

/** `resolve.alias` as an object, or as webpack's list. Of several targets, the first that exists counts. */
export function aliasesIn(table: object | false | undefined): Alias[] {
  const entries: [string, unknown][] = Array.isArray(table)
    ? table.map(({ name, alias, onlyModule }) => [onlyModule ? `${name}$` : name, alias])
    : Object.entries(table || {})
  return entries.flatMap(([name, targets]) =>
    [targets].flat().flatMap((one) => (typeof one === 'string' ? aliasOf(name, one) : [])),
  )
}

/** esbuild's `./src` and Vite's `/src` both start at the root. */
function rooted(replacement: string, root: string): string {
  const isFromRoot =
    replacement.startsWith('./') ||
    (isAbsolute(replacement) &&
      !isWithin(replacement, root) &&
      exists(disk, join(root, replacement)))
  return isFromRoot ? join(root, replacement) : replacement
}
