import { dirname, isAbsolute, join, resolve } from 'pathe'
import type { FileSystem } from '../../host/index.ts'
import { foldersUpFrom } from '../../util/index.ts'
import { isTsconfig } from './kinds.ts'

const AROUND_ROOT = ['tsconfig.json', 'jsconfig.json', 'package.json', 'pnpm-workspace.yaml']
/** A package manager rewrites one of these with every install. */
const INSTALL_RECORDS = [
  '.package-lock.json',
  '.modules.yaml',
  '.yarn-integrity',
  '.yarn-state.yml',
]
const LINKED_CONFIGS = /"(?:extends|path)"\s*:\s*("[^"]*"|\[[^\]]*\])/g

/**
 * Reads each file that could steer the resolution of imports, so that a change to it is seen. A
 * tsconfig may extend a file of any name, which may be ignored, installed or outside the root.
 */
export function readResolverInputs(
  files: FileSystem,
  root: string,
  listed: readonly string[],
  read: (path: string) => string | undefined,
): void {
  for (const name of INSTALL_RECORDS) read(join(root, 'node_modules', name))

  const paths = new Set([
    ...foldersUpFrom(root).flatMap((folder) => AROUND_ROOT.map((name) => join(folder, name))),
    ...listed.filter(isTsconfig).map((file) => join(root, file)),
  ])
  const followed = new Set<string>()
  for (const path of paths) {
    const specifiers = linkedConfigs(read(path) ?? '')
    if (specifiers.length === 0) continue

    // Through a symbolic link, a cycle of configs would give ever longer paths.
    const real = files.realPath(path)
    if (followed.has(real)) continue
    followed.add(real)
    for (const specifier of specifiers) {
      for (const candidate of candidates(dirname(real), specifier)) paths.add(candidate)
      for (const manifest of manifestsOf(dirname(real), specifier)) read(manifest)
    }
  }
}

/** A pattern is enough: a match inside a comment only makes one more file watched. */
export function linkedConfigs(text: string): string[] {
  return [...text.matchAll(LINKED_CONFIGS)].flatMap(([, value]) =>
    [...value.matchAll(/"([^"]+)"/g)].map(([, specifier]) => specifier),
  )
}

export function candidates(folder: string, specifier: string): string[] {
  const isPath = specifier.startsWith('.') || isAbsolute(specifier)
  const installed = isPath ? [] : foldersUpFrom(folder).map((at) => join(at, 'node_modules'))
  return [folder, ...installed]
    .map((base) => resolve(base, specifier))
    .flatMap((path) =>
      path.endsWith('.json') ? path : [`${path}.json`, join(path, 'tsconfig.json')],
    )
}

/** Where the `package.json` is, if the specifier names an installed package. */
export function manifestsOf(folder: string, specifier: string): string[] {
  const name = /^(?:@[^/]+\/)?\w[^/]*/.exec(specifier)?.[0]
  return name
    ? foldersUpFrom(folder).map((at) => join(at, 'node_modules', name, 'package.json'))
    : []
}
