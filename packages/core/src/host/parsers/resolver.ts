/** Node's resolution of modules. oxc-resolver is native code, and sees files only as they are saved. */
import { createRequire, isBuiltin } from 'node:module'
import {
  type NapiResolveOptions,
  ResolverFactory,
  type TsconfigCompilerOptions,
} from 'oxc-resolver'
import type { Alias, BundlerConfig, Workspace } from '../../source/index.ts'
import type { EmitOptions, Resolver } from '../../source/typescript/index.ts'
import { createModuleResolver } from '../../source/typescript/resolve/bundler-resolver.ts'
import type { App } from '../../source/typescript/resolve/module-resolver.ts'
import { cached, childOf } from '../../util/index.ts'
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

/** How a bundler's config changes the search. Configs that agree share a resolver, by `key`. */
const searchOf = cached(({ extensions, modules, tsconfig }: BundlerConfig) => {
  const options: NapiResolveOptions = {
    ...(extensions.length > 0 && { extensions: [...extensions, ...OPTIONS.extensions!] }),
    ...(modules.length > 0 && { modules: [...modules, 'node_modules'] }),
    ...(tsconfig && { tsconfig: { configFile: tsconfig, references: 'auto' } }),
  }
  return { options, key: JSON.stringify(options) }
})
const AS_NODE: ReturnType<typeof searchOf> = { options: {}, key: '{}' }

export function createResolver(
  files: FileSystem,
  { root, aliases = [], app }: { root: string; aliases?: readonly Alias[]; app?: App },
  workspace: Workspace,
): Resolver {
  const factories = new Map<string, ResolverFactory>()
  /** The imports of one file are resolved in a row. */
  let last: { file: string; options: TsconfigCompilerOptions | undefined } | undefined

  function factory(kind: string, readsTsconfig: boolean, config?: BundlerConfig): ResolverFactory {
    const search = config ? searchOf(config) : AS_NODE
    const key = `${kind} ${readsTsconfig} ${search.key}`
    if (!factories.has(key)) {
      const conditionNames = ['source', kind, 'node', 'module']
      const tsconfig = readsTsconfig ? (search.options.tsconfig ?? 'auto') : undefined
      const resolveToContext = kind === 'folder'
      const options = {
        ...OPTIONS,
        ...search.options,
        conditionNames,
        tsconfig,
        resolveToContext,
      } as const
      factories.set(key, new ResolverFactory(options))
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
    locate: (importer, specifier, kind, readsTsconfig, config) =>
      factory(kind, readsTsconfig, config).resolveFileSync(childOf(root, importer), specifier),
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
