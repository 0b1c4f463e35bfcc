/** Makes a file or a folder that appears whole or not at all, and never in place of another. */
import { existsSync, linkSync, renameSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { replaceFile, withDraftIn } from './write-file.ts'

/** Says whether the path was free. A rename fails where a folder with files exists. */
export async function createFolder(path: string, files: Record<string, string>): Promise<boolean> {
  let wasFree = true
  await withDraftIn(dirname(path), async (draft) => {
    for (const [name, text] of Object.entries(files)) await replaceFile(join(draft, name), text)
    try {
      renameSync(draft, path)
    } catch (error) {
      if (!existsSync(path)) throw error
      wasFree = false
    }
  })
  return wasFree
}

/** Says whether the path was free. A link is atomic, and unlike a rename it fails where a file is. */
export async function createFile(path: string, text: string): Promise<boolean> {
  let wasFree = true
  await withDraftIn(dirname(path), async (draft) => {
    await replaceFile(draft, text)
    try {
      linkSync(draft, path)
    } catch {
      wasFree = !existsSync(path)
      // Some file systems have no links.
      if (wasFree) renameSync(draft, path)
    }
  })
  return wasFree
}
