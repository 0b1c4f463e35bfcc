import { readdirSync, readlinkSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import { inheritedRules, type IgnoreRules } from './gitignore.ts'
import { unreadable } from './reader.ts'
import type { Selection } from './selection.ts'

/** Paths are relative to the root, with `/`. */
export interface Tree {
  /** Every file that git would not ignore, sorted. */
  files: string[]
  /** Every folder that was entered, sorted. The root is the empty path. */
  folders: string[]
  /** Folders that are ignored, excluded, or filled by a tool. */
  skippedFolders: Set<string>
  unreadableFolders: Map<string, string>
  /** Differs whenever a name that an import could meet appears or goes, ignored ones included. */
  layout: string
}

/** `.sage` holds the declarations that a build writes. */
const TOOL_FOLDERS = new Set(['node_modules', '.sage', '.git', '.hg', '.svn', '.jj', '__pycache__'])
/** What a Python virtual environment, a conda environment and a moved Cargo target hold. */
const TOOL_MARKERS = new Set(['pyvenv.cfg', 'conda-meta', '.rustc_info.json'])

/**
 * Like git, this follows no symbolic link: what one leads to inside the root is found anyway.
 * @sage crate::io::Disk::read
 */
export function walk(
  root: string,
  selection: Selection,
  readIgnoreFile: (path: string) => string | undefined,
): Tree {
  const tree: Omit<Tree, 'layout'> = {
    files: [],
    folders: [],
    skippedFolders: new Set(),
    unreadableFolders: new Map(),
  }
  const names: string[] = []
  const pending: [string, IgnoreRules][] = [['', inheritedRules(root, readIgnoreFile)]]

  function visit(folder: string, outerRules: IgnoreRules): void {
    const entries = list(folder)
    const has = (name: string): boolean => entries.some((entry) => entry.name === name)
    if (folder && entries.some(({ name }) => TOOL_MARKERS.has(name))) return

    tree.folders.push(folder)
    const rules = has('.gitignore')
      ? outerRules.with(readIgnoreFile(join(root, folder, '.gitignore')))
      : outerRules

    for (const entry of entries) {
      const { name } = entry
      const path = folder ? `${folder}/${name}` : name
      if (TOOL_FOLDERS.has(name) || (name === 'target' && has('Cargo.toml'))) {
        tree.skippedFolders.add(path)
        continue
      }

      names.push(entry.isSymbolicLink() ? `${path} -> ${linkTarget(join(root, path))}` : path)
      if (entry.isFile() && !rules.ignores(name)) tree.files.push(path)
      if (!entry.isDirectory()) continue
      if (rules.ignores(`${name}/`) || !selection.entersFolder(path)) tree.skippedFolders.add(path)
      else pending.push([path, rules.enter(name)])
    }
  }

  function list(folder: string): Dirent[] {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true })
    } catch (error) {
      const isGone = (error as NodeJS.ErrnoException).code === 'ENOENT'
      if (!isGone) tree.unreadableFolders.set(folder, `The folder ${unreadable(error)}`)
      return []
    }
  }

  for (let next; (next = pending.pop());) visit(...next)
  tree.files.sort()
  tree.folders.sort()
  return { ...tree, layout: names.join('\0') }
}

function linkTarget(path: string): string {
  try {
    return readlinkSync(path)
  } catch {
    return ''
  }
}
