/** A third party's plugin that resolves imports, as each family of bundlers would have it. */
import { join } from 'node:path'
import type * as esbuild from 'esbuild'
import type webpack from 'webpack'

export interface Resolving {
  root: string
  /** From a specifier to a file below the root. */
  redirects?: Record<string, string>
  /** From a specifier to the code of a module that is no file. */
  generated?: Record<string, string>
}

export function resolvingInRollup({ root, redirects, generated }: Resolving) {
  const plugin = {
    name: 'resolving',
    enforce: 'pre' as const,
    resolveId(id: string) {
      if (generated?.[id]) return `\0${id}`
      return redirects?.[id] && join(root, redirects[id])
    },
    load: (id: string) => generated?.[id.slice(1)],
  }
  return redirects || generated ? [plugin] : []
}

export function resolvingInEsbuild({ root, redirects, generated }: Resolving): esbuild.Plugin {
  return {
    name: 'resolving',
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path }) => {
        if (generated?.[path]) return { path, namespace: 'made' }
        return redirects?.[path] ? { path: join(root, redirects[path]) } : undefined
      })
      build.onLoad({ filter: /./, namespace: 'made' }, ({ path }) => ({
        contents: generated![path],
        resolveDir: root,
      }))
    },
  }
}

export function resolvingInWebpack(
  { NormalModuleReplacementPlugin }: typeof webpack,
  { root, redirects = {}, generated = {} }: Resolving,
) {
  const replacements = [
    ...Object.entries(redirects).map(([name, file]) => [name, join(root, file)]),
    ...Object.entries(generated).map(([name, code]) => [
      name,
      `data:text/javascript,${encodeURIComponent(code)}`,
    ]),
  ]
  return replacements.map(
    ([name, request]) =>
      new NormalModuleReplacementPlugin(new RegExp(`^${name.replaceAll('.', '\\.')}$`), (data) => {
        data.request = request
      }),
  )
}
