/** Under esbuild, only its own callbacks can give an error a place, or watch a folder. */
import { readFile } from 'node:fs/promises'
import { resolve as toNativePath } from 'node:path'
import {
  type Diagnostic,
  hasPlace,
  type Place,
  printable,
  reasonOf,
} from '@unplugin-sage/core/diagnostics'
import type { Bundler, Snapshot } from '@unplugin-sage/core/project'
import type {
  BuildOptions,
  Location,
  OnLoadArgs,
  OnLoadResult,
  PartialMessage,
  PluginBuild,
} from 'esbuild'
import { basename, relative, resolve } from 'pathe'
import { FILE_PREFIX, fileOfImport } from '../../generate/virtual-modules.ts'
import { abridge } from '../../report/text.ts'
import { warningsOf } from '../failure.ts'
import { aliasesIn, hostOf, withEntries } from '../host.ts'
import { PLUGIN_NAME, requestOf, VIRTUAL_IMPORT } from '../ids.ts'
import { loadModule } from '../load.ts'
import { sourcePathOf } from '../observe/instrumenter.ts'
import { lacksModel, type Workspace } from '../workspace.ts'
import { type Adapter, INVALID_MODULE } from './adapter.ts'
import { bundlerOf, hasGeneratedImports, withMetafile } from './esbuild-imports.ts'
import { inputsOncePerBuild, watchInputs, watchListsOf } from './esbuild-watch.ts'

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
  const {
    absWorkingDir: root = process.cwd(),
    outdir,
    outfile,
    alias,
    entryPoints,
  } = build.initialOptions
  let bundler: Bundler
  const reported = new Set<Snapshot>()
  workspace.attach(withEntries(hostOf(root, [outdir, outfile], aliasesIn(alias)), entryPoints))

  function errorsOf(snapshot: Snapshot): PartialMessage[] {
    if (reported.has(snapshot)) return []
    reported.add(snapshot)
    return toMessages(snapshot.failures, snapshot, root)
  }

  build.onStart(async () => {
    reported.clear()
    workspace.forgetImportedModels()
    const notices = (await workspace.update()).map((text) => ({ text }))
    bundler = bundlerOf(build, workspace.app.root)
    const snapshot = await workspace.project.resolveWith(bundler)
    return {
      errors: lacksModel(snapshot) ? [] : errorsOf(snapshot),
      warnings: [...notices, ...toMessages(warningsOf(snapshot), snapshot, root)],
    }
  })

  // Returning the path here, and not from `resolveId`, keeps it the same module as a direct import.
  build.onResolve({ filter: new RegExp(`^${FILE_PREFIX}`) }, ({ path }) => ({
    path: toNativePath(workspace.project.root, fileOfImport(path)),
  }))

  const inputsToWatch = inputsOncePerBuild(build, workspace)

  // A file may belong to an imported model, which has its own faults and folders.
  async function load({ path, suffix }: OnLoadArgs): Promise<OnLoadResult | undefined> {
    const request = requestOf(path + suffix)
    if (!request) return undefined
    const { snapshot, isImported, module = INVALID_MODULE } = await loadModule(workspace, request)
    return {
      contents: module.code + (module.map ? `//# sourceMappingURL=${module.map.toUrl()}\n` : ''),
      errors: 'file' in request ? errorsOf(snapshot) : [],
      ...(isImported ? watchListsOf(snapshot) : await inputsToWatch()),
    }
  }
  build.onLoad({ filter: /\.sage$/, namespace: 'file' }, load)
  build.onLoad({ filter: VIRTUAL_IMPORT, namespace: PLUGIN_NAME }, load)

  // Another plugin may make up a module, and only the metafile tells what that imports.
  if ((build.initialOptions.plugins?.length ?? 0) > 1) build.initialOptions.metafile = true

  build.onEnd(async (result) => {
    const { metafile } = result
    const snapshot = await workspace.modelNeverFound()
    if (snapshot) return { errors: errorsOf(snapshot) }

    const before = await workspace.project.current()
    let after = await workspace.project.afterBuild()
    if (metafile && hasGeneratedImports(metafile)) {
      after = await workspace.project.resolveWith(withMetafile(bundler, metafile))
    }
    if (after === before) return undefined

    const known = new Set(before.diagnostics.map((one) => JSON.stringify(one)))
    const newIn = (list: readonly Diagnostic[]): PartialMessage[] =>
      toMessages(
        list.filter((one) => !known.has(JSON.stringify(one))),
        after,
        root,
      )
    return { errors: newIn(after.failures), warnings: newIn(warningsOf(after)) }
  })

  if (await workspace.instrumentsBuilds()) instrumentSources(build, workspace)
  watchInputs(build, workspace)
}

function instrumentSources(build: PluginBuild, workspace: Workspace): void {
  const inputsToWatch = inputsOncePerBuild(build, workspace)

  build.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, async (args) => {
    const { path, suffix } = args
    const isSource = sourcePathOf(path + suffix) && isLoadedAsCode(args, build.initialOptions)
    if (!isSource) return undefined
    const instrumented = await workspace.instrumenter.transform(await readFile(path, 'utf8'), path)
    if (!instrumented) return undefined
    const { code, map } = instrumented
    map.sources = [basename(path)]
    const contents = `${code}\n//# sourceMappingURL=${map.toUrl()}\n`
    return { contents, loader: 'default', ...(await inputsToWatch()) }
  })
}

/** An import attribute or the `loader` option, by its longest extension, may make a file an asset. */
function isLoadedAsCode({ path, with: attributes }: OnLoadArgs, options: BuildOptions): boolean {
  const matches = Object.entries(options.loader ?? {}).filter(([suffix]) => path.endsWith(suffix))
  const loader = matches.sort(([a], [b]) => a.length - b.length).at(-1)?.[1] ?? 'js'
  return !attributes?.type && /^[jt]sx?$/.test(loader)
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
        { text: `rule: ${printable(reasonOf(diagnostic))}` },
        ...(help && help !== aside ? [{ text: `help: ${help}` }] : []),
      ],
    }
  })
}
