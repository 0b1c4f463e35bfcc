import { cpSync } from 'node:fs'
import { basename, join } from 'node:path'
import { createFolder, linkPackages, repository } from './project.ts'

const LEFT_OUT = new Set(['node_modules', 'dist', '.sage', 'test'])

/** A copy of the playground that a test may edit and build. */
export function copyPlayground() {
  const root = createFolder()
  const filter = (path: string) => !LEFT_OUT.has(basename(path))
  cpSync(join(repository, 'playground'), root, { recursive: true, filter })
  linkPackages(root, 'unplugin-sage', 'vite', 'rollup', 'esbuild', '.bin')
  return root
}
