/** Node's resolution of modules. oxc-resolver is native code, and sees files only as they are saved. */
import { createRequire, isBuiltin } from 'node:module'
import {
  type NapiResolveOptions,
  ResolverFactory,
  type TsconfigCompilerOptions,
} from 'oxc-resolver'
import type { Workspace } from '../../source/index.ts'
import type { EmitOptions, Resolver } from '../../source/typescript/index.ts'
import {
  type Alias,
  type App,
  createModuleResolver,
} from '../../source/typescript/resolve/module-resolver.ts'
import { childOf } from '../../util/index.ts'
import { FileReader } from '../file-reader.ts'
import type { FileSystem } from '../file-system.ts'

const OPTIONS: NapiResolveOptions = {
  extensions: [
    '.ts',
    '.tsx',
    '.js',
    '.jsx',
    '.mts',
    '.mjs',
    '.cts',
    '.cjs',
    '.d.ts',
    '.json',
    '.vue',
    '.svelte',
  ],
  extensionAlias: {
    '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
    '.jsx': ['.tsx', '.ts', '.jsx'],
    '.mjs': ['.mts', '.mjs', '.d.mts'],
    '.cjs': ['.cts', '.cjs', '.d.cts'],
  },
  mainFields: ['source', 'module', 'main', 'types'],
  nodePath: false,
}

const MOST_CONFIG_MIB = 4

export function createResolver(
  files: FileSystem,
  { root, aliases = [], app }: { root: string; aliases?: readonly Alias[]; app?: App },
  workspace: Workspace,
): Resolver {
  const factories = new Map<string, ResolverFactory>()
  /** The imports of one file are resolved in a row. */
  let last: { file: string; options: TsconfigCompilerOptions | undefined } | undefined

  function factory(kind: string, readsTsconfig: boolean): ResolverFactory {
    const key = `${kind} ${readsTsconfig}`
    if (!factories.has(key)) {
      const conditionNames = ['source', kind, 'node', 'module']
      const tsconfig = readsTsconfig ? 'auto' : undefined
      const resolveToContext = kind === 'folder'
      factories.set(
        key,
        new ResolverFactory({ ...OPTIONS, conditionNames, tsconfig, resolveToContext }),
      )
    }
    return factories.get(key)!
  }

  function tsconfigOf(file: string): TsconfigCompilerOptions | undefined {
    if (last?.file !== file) {
      const found = factory('import', true).findTsconfigSync(childOf(root, file))
      last = { file, options: found?.tsconfig.compilerOptions }
    }
    return last.options
  }

  function emitOptions(file: string): EmitOptions {
    try {
      const {
        verbatimModuleSyntax,
        preserveValueImports,
        importsNotUsedAsValues,
        emitDecoratorMetadata,
      } = tsconfigOf(file) ?? {}
      return {
        verbatimModuleSyntax,
        preserveValueImports,
        importsNotUsedAsValues,
        emitDecoratorMetadata,
      }
    } catch {
      // A tsconfig that cannot be read is reported as a fault of the project.
      return {}
    }
  }

  const resolve = createModuleResolver(workspace, {
    root,
    aliases,
    app: app && { ...app, root: files.realPath(app.root) },
    isBuiltin,
    locate: (importer, specifier, kind, readsTsconfig) =>
      factory(kind, readsTsconfig).resolveFileSync(childOf(root, importer), specifier),
    pathPatterns: (importer) => Object.keys(tsconfigOf(importer)?.paths ?? {}),
    compilerOptions(file) {
      const text = new FileReader(files).read(childOf(root, file), MOST_CONFIG_MIB)?.text
      if (!text) return undefined
      const { parse } = createRequire(import.meta.url)(
        'jsonc-parser',
      ) as typeof import('jsonc-parser')
      return parse(text).compilerOptions
    },
  })
  return { resolve, emitOptions }
}
