/** Under esbuild, only its own callbacks can give an error a place, or watch a folder. */
import { readFile } from 'node:fs/promises'
import { resolve as toNativePath } from 'node:path'
import { catalogue, type Diagnostic, hasPlace, type Place } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { Location, PartialMessage, PluginBuild } from 'esbuild'
import { basename, relative, resolve } from 'pathe'
import { FILE_PREFIX, fileOfImport } from '../../generate/virtual-modules.ts'
import { abridge } from '../../report/text.ts'
import { warningsOf } from '../failure.ts'
import { aliasesIn, hostOf } from '../host.ts'
import { requestOf, VIRTUAL_IMPORT } from '../ids.ts'
import { loadModule } from '../load.ts'
import { sourcePathOf } from '../observe/instrumenter.ts'
import { lacksModel, type Workspace } from '../workspace.ts'
import { type Adapter, INVALID_MODULE } from './adapter.ts'

export function esbuildAdapter(workspace: Workspace): Adapter {
  return {
    virtualPrefix: '',
    deliver: ({ module }) => module ?? INVALID_MODULE,
    hooks: {
      esbuild: { onResolveFilter: VIRTUAL_IMPORT, setup: (build) => setUp(build, workspace) },
    },
  }
}

async function setUp(build: PluginBuild, workspace: Workspace): Promise<void> {
  const { absWorkingDir: root = process.cwd(), outdir, outfile, alias } = build.initialOptions
  const reported = new Set<Snapshot>()
  let isWatching = false
  workspace.attach(hostOf(root, [outdir, outfile], aliasesIn(alias)))

  function errorsOf(snapshot: Snapshot): PartialMessage[] {
    if (reported.has(snapshot)) return []
    reported.add(snapshot)
    return toMessages(snapshot.failures, snapshot, root)
  }

  build.onStart(async () => {
    reported.clear()
    isWatching = false
    workspace.forgetImportedModels()
    const notices = (await workspace.update()).map((text) => ({ text }))
    const snapshot = await workspace.project.current()
    return {
      errors: lacksModel(snapshot) ? [] : errorsOf(snapshot),
      warnings: [...notices, ...toMessages(warningsOf(snapshot), snapshot, root)],
    }
  })

  // Returning the path here, and not from `resolveId`, keeps it the same module as a direct import.
  build.onResolve({ filter: new RegExp(`^${FILE_PREFIX}`) }, ({ path }) => ({
    path: toNativePath(workspace.project.root, fileOfImport(path)),
  }))

  // `onStart` cannot ask for watching, so the first path that each build resolves carries that.
  build.onResolve({ filter: /./ }, async ({ path, ...options }) => {
    if (isWatching) return undefined
    isWatching = true
    const resolved = await build.resolve(path, options)
    isWatching = resolved.errors.length === 0
    if (!isWatching) return undefined
    return { ...resolved, ...watchListsOf(await workspace.project.current()) }
  })

  // A file may belong to an imported model, which has its own faults and folders.
  build.onLoad({ filter: /\.sage$/, namespace: 'file' }, async ({ path, suffix }) => {
    const request = requestOf(path + suffix)
    if (!request) return undefined
    const { snapshot, isImported, module = INVALID_MODULE } = await loadModule(workspace, request)
    return {
      contents: module.code + (module.map ? `//# sourceMappingURL=${module.map.toUrl()}\n` : ''),
      errors: errorsOf(snapshot),
      ...(isImported && watchListsOf(snapshot)),
    }
  })

  build.onEnd(async () => {
    const snapshot = await workspace.modelNeverFound()
    return { errors: snapshot ? errorsOf(snapshot) : [] }
  })

  if (await workspace.instrumentsBuilds()) instrumentSources(build, workspace)
}

function instrumentSources(build: PluginBuild, { instrumenter }: Workspace): void {
  build.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, async ({ path, suffix }) => {
    if (!sourcePathOf(path + suffix)) return undefined
    const instrumented = await instrumenter.transform(await readFile(path, 'utf8'), path)
    if (!instrumented) return undefined
    const { code, map } = instrumented
    map.sources = [basename(path)]
    return { contents: `${code}\n//# sourceMappingURL=${map.toUrl()}\n`, loader: 'default' }
  })
}

function watchListsOf({ inputs }: Snapshot): { watchFiles: string[]; watchDirs: string[] } {
  return { watchFiles: [...inputs.files], watchDirs: [...inputs.folders] }
}

function toMessages(
  diagnostics: readonly Diagnostic[],
  snapshot: Snapshot,
  root: string,
): PartialMessage[] {
  /** esbuild counts columns from 0, in bytes. */
  function locationOf({ file, line, column, endLine, endColumn }: Place): Partial<Location> {
    const lineText = snapshot.sourceOf(file)?.line(line) ?? ''
    const marked = lineText.slice(column - 1, endLine === line ? endColumn - 1 : undefined)
    return {
      file: relative(root, resolve(snapshot.root, file)),
      line,
      column: Buffer.byteLength(lineText.slice(0, column - 1)),
      length: Buffer.byteLength(marked),
      lineText,
    }
  }

  return abridge(diagnostics).map((diagnostic): PartialMessage => {
    if (typeof diagnostic === 'string') return { text: diagnostic }
    const { code, message, path, help, related = [] } = diagnostic
    // A thrown error shows no notes, and without a place the help is all there is to go on.
    const aside = path?.join(' → ') ?? (hasPlace(diagnostic) ? undefined : help)
    return {
      id: code,
      text: `[${code}] ${message}${aside ? ` (${aside})` : ''}`,
      location: hasPlace(diagnostic) ? locationOf(diagnostic) : null,
      notes: [
        ...related.map((step) => ({ text: step.message, location: locationOf(step) })),
        { text: `rule: ${catalogue[code].reason}` },
        ...(help && help !== aside ? [{ text: `help: ${help}` }] : []),
      ],
    }
  })
}
