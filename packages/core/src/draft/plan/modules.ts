/** Which module each file of a package goes to. */
import type { Package } from '../../check/index.ts'
import { isWithin, parentOf } from '../../util/index.ts'
import { moduleName, stemOf } from './names.ts'
import { pathFrom } from './selection.ts'

/** A source folder, or a file at the top of the source. */
export interface ModuleSource {
  readonly path: string
  readonly name: string
}

const SOURCE_FOLDERS = new Set(['lib', 'source', 'app'])

/** `files` are all the handwritten files of the package. */
export function mapFilesToModules(
  home: Package,
  files: readonly string[],
): (file: string) => ModuleSource {
  const top = topOfSource(home, files)
  const folders = new Set(files.map(parentOf))

  return (file) => {
    const base = isWithin(file, top) ? top : home.folder
    const folder = parentOf(file)
    if (folder !== base) return { path: folder, name: moduleName(pathFrom(base, folder)) }

    // In Rust, `cart.rs` and `cart/` are one module.
    const beside = file.replace(/\.rs$/, '')
    return { path: folders.has(beside) ? beside : file, name: moduleName(stemOf(file)) }
  }
}

/** The folder whose name says nothing about the code in it: `src`, `lib`, or a Python package. */
function topOfSource({ folder, crateName }: Package, files: readonly string[]): string {
  const below = (parent: string, name: string): string => (parent ? `${parent}/${name}` : name)
  const hasSrc = files.some((file) => isWithin(file, below(folder, 'src')))
  const top = hasSrc ? below(folder, 'src') : folder

  const paths = files.filter((file) => isWithin(file, top)).map((file) => pathFrom(top, file))
  const isPython = paths.every((path) => path.endsWith('.py'))
  const nested = paths.filter((path) => path.includes('/'))
  const names = new Set(nested.map((path) => path.slice(0, path.indexOf('/'))))
  const [first] = names

  const importName = [...names].find((name) => name.toLowerCase() === crateName.toLowerCase())
  if (isPython && importName) return below(top, importName)
  if (names.size !== 1) return top
  const isWrapper = isPython ? nested.length === paths.length : !hasSrc && SOURCE_FOLDERS.has(first)
  return isWrapper ? below(top, first) : top
}
