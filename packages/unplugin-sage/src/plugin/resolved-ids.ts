/** From the ids that bundlers give modules to what the checks understand. */
import { disk, kindOf } from '@unplugin-sage/core/host'
import type { Bundler } from '@unplugin-sage/core/project'
import type { BuiltTarget } from '@unplugin-sage/core/source'
import { reachable } from '@unplugin-sage/core/util'
import { isAbsolute, normalize } from 'pathe'

/** The real path of a module that is a file, whatever query or proxy stands for it. */
export function fileOfId(id: string): string | undefined {
  const unmarked = id.replace(/^\0/, '')
  const path = [unmarked, unmarked.replace(/\?.*$/s, ''), unmarked.replace(/[?#].*$/s, '')].find(
    (one) => isAbsolute(one) && kindOf(disk, one) === 'file',
  )
  return path && disk.realPath(normalize(path))
}

/** `importsOf` gives the ids that a module imports, once it has been loaded. */
export function targetOfId(id: string, importsOf: (id: string) => readonly string[]): BuiltTarget {
  const path = fileOfId(id)
  if (path !== undefined) return { path }
  const behind = reachable([id], (one) => (fileOfId(one) === undefined ? importsOf(one) : []))
  return { id, imports: [...behind].flatMap((one) => fileOfId(one) ?? []).sort() }
}

export function remembering(ask: Bundler['resolve']): Bundler['resolve'] {
  const known = new Map<string, ReturnType<typeof ask>>()
  return (question) => {
    const key = `${question.importer}\0${question.specifier}\0${question.kind}`
    if (!known.has(key)) known.set(key, ask(question))
    return known.get(key)!
  }
}
