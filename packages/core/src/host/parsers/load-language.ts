import type { Alias, Depth, Language, LanguageName, Workspace } from '../../source/index.ts'
import type { Resolver } from '../../source/typescript/index.ts'
import type { App } from '../../source/typescript/resolve/module-resolver.ts'
import type { FileSystem } from '../file-system.ts'
import type { readBundlerConfig } from './bundler-configs.ts'

export interface ResolverOptions {
  /** The project's root, as a real, absolute path. */
  readonly root: string
  readonly files: FileSystem
  /** The bundler's aliases, in the order that it tries them. */
  readonly aliases?: readonly Alias[]
  /** By default, all of the project. */
  readonly app?: App
}

export type CreateResolver = (workspace: Workspace) => Resolver

/** Each parser is large, and loads only when a file needs it. Linking TypeScript needs a resolver. */
export async function loadLanguage(
  name: LanguageName,
  createResolver?: CreateResolver,
  depth: Depth = 'calls',
): Promise<Language> {
  if (name === 'typescript' && depth !== 'calls') {
    return (await import('./typescript-imports.ts')).createImportReader(
      createResolver!,
      depth,
    ) as Language
  }
  if (name === 'typescript') {
    return (await import('./typescript.ts')).createTypeScript(createResolver) as Language
  }
  const parser = await (await import('./tree-sitter.ts')).loadParser(name)
  return name === 'rust'
    ? ((await import('../../source/rust/index.ts')).createRust(parser) as Language)
    : ((await import('../../source/python/index.ts')).createPython(parser) as Language)
}

export async function loadResolver(options: ResolverOptions): Promise<CreateResolver> {
  const { createResolver } = await import('./resolver.ts')
  return (workspace) => createResolver(options.files, options, workspace)
}

export async function loadConfigReader(): Promise<typeof readBundlerConfig> {
  return (await import('./bundler-configs.ts')).readBundlerConfig
}
