/** Where webpack and Rspack lead imports. Their module graph has it, whichever plugin decided. */
import { dirname, normalize } from 'node:path'
import type { Bundler, ImportQuestion } from '@unplugin-sage/core/project'
import type { BuiltTarget } from '@unplugin-sage/core/source'
import { addTo, memoize } from '@unplugin-sage/core/util'
import type { Compilation, Module, NormalModule } from 'webpack'
import { fileOfId, targetOfId } from '../resolved-ids.ts'

const idOf = (module: Module): string => (module as NormalModule).resource ?? module.identifier()

export function bundlerOf(compilation: Compilation, root: string): Bundler {
  const { moduleGraph, compiler } = compilation
  const byId = new Map<string, Module>()
  const byFile = new Map<string, Module[]>()
  for (const module of compilation.modules) {
    const file = fileOfId(idOf(module))
    if (file === undefined) byId.set(idOf(module), module)
    else addTo(byFile, file, module)
  }

  /** `resolvedModule` is the one before any barrel was skipped. */
  const importsOf = (module: Module): [request: string | undefined, target: Module][] =>
    [...moduleGraph.getOutgoingConnections(module)].flatMap(({ dependency, resolvedModule }) =>
      resolvedModule
        ? [[(dependency as { request?: string } | null)?.request, resolvedModule]]
        : [],
    )

  const targetsIn = memoize((file: string) => {
    const targets = new Map<string | undefined, Module[]>()
    for (const [request, to] of (byFile.get(file) ?? []).flatMap(importsOf)) {
      if (!targets.get(request)?.includes(to)) addTo(targets, request, to)
    }
    return targets
  })

  const targetOf = memoize((module: Module): BuiltTarget[] => {
    const id = idOf(module)
    if (id.startsWith('external ')) return []
    if (id.startsWith('ignored|')) return ['nothing']
    const behind = (one: string): string[] =>
      byId.has(one) ? importsOf(byId.get(one)!).map(([, to]) => idOf(to)) : []
    return [targetOfId(id, behind)]
  })

  /** For an import that is not in the build, such as one of types. */
  function askResolver({ importer, specifier, kind }: ImportQuestion): Promise<BuiltTarget[]> {
    const dependencyType = kind === 'require' ? 'commonjs' : 'esm'
    const resolver = compiler.resolverFactory.get('normal', { dependencyType })
    return new Promise((done) => {
      resolver.resolve({}, dirname(normalize(importer)), specifier, {}, (_error, found) => {
        const path = found ? fileOfId(found) : undefined
        done(path === undefined ? [] : [{ path }])
      })
    })
  }

  return {
    root,
    loaded: [...byFile.keys()],
    async resolve(question) {
      const modules = targetsIn(question.importer).get(question.specifier)
      return modules ? modules.flatMap(targetOf) : askResolver(question)
    },
  }
}
