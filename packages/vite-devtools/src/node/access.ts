/** Which files the explorer may show. */
import { disk } from '@unplugin-sage/core/host'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached, isWithin } from '@unplugin-sage/core/util'
import { extname, resolve } from 'pathe'
import picomatch from 'picomatch'
import type { Host } from './host.ts'

/** Vite's `server.fs`, resolved. */
interface FileRules {
  readonly strict: boolean | string
  readonly allow: readonly string[]
  readonly deny: readonly string[]
}

const filesWithRules = cached(
  ({ evidence }: Snapshot) => new Set(evidence?.rules.map(({ place }) => place.file)),
)

/** A file of the model, or a document that states a rule. A review may quote code, and is neither. */
export function isDesignFile(snapshot: Snapshot, file: string): boolean {
  return snapshot.model.sources.has(file) || filesWithRules(snapshot).has(file)
}

/** A link may lead neither out of the project, nor to another kind of file, such as `.env`. */
export function isInProject({ root, modelFolder }: Snapshot, file: string): boolean {
  const real = disk.realPath(resolve(root, file))
  const isInside = isWithin(real, root) || isWithin(real, disk.realPath(modelFolder))
  return isInside && extname(real) === extname(file)
}

/** Both a file's own path and the one that its links lead to must pass. */
export function viteAccess({ strict, allow, deny }: FileRules): Host['mayShow'] {
  const globs = deny.map((glob) => (glob.includes('/') ? glob : `**/${glob}`))
  const isDenied = picomatch(globs, { nocase: true, dot: true })
  const allowed = allow.map((folder) => disk.realPath(folder))

  return (snapshot, file) => {
    const path = resolve(snapshot.root, file)
    const real = disk.realPath(path)
    if (!isInProject(snapshot, file) || isDenied(path) || isDenied(real)) return false
    return !strict || allowed.some((folder) => isWithin(real, folder))
  }
}
