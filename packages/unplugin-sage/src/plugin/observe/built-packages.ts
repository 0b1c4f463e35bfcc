/** A workspace's packages often reach each other through their built files, which are no source. */
import { type CodeAnalysis, mapFilesToPackages } from '@unplugin-sage/core/check'
import { type Crate, isOperation } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached } from '@unplugin-sage/core/util'

const cratesOfPackages = cached(({ graph, correspondence }: CodeAnalysis) => {
  const packageOf = mapFilesToPackages(graph.manifests)
  const crates = new Map<string, Crate>()
  for (const { unit, file, symbol } of correspondence.anchors) {
    const isScript = graph.files.get(file)?.facts.language === 'typescript'
    const folder = isScript && symbol?.hasBody && packageOf(file)?.folder
    if (folder && isOperation(unit)) crates.set(folder, unit.module.crate)
  }
  return (file: string) => crates.get(packageOf(file)?.folder ?? '')
})

/** The crate whose operations the package around a file has, if that package is below the root. */
export function crateOfPackage({ code }: Snapshot, file: string): Crate | undefined {
  return code && cratesOfPackages(code)(file)
}

/** The crate that a root-relative file seems to have been built from. */
export function crateOfBuiltFile(snapshot: Snapshot, file: string): Crate | undefined {
  const isBuilt = /\.[cm]?js$/.test(file) && !snapshot.code?.graph.files.has(file)
  return isBuilt ? crateOfPackage(snapshot, file) : undefined
}
