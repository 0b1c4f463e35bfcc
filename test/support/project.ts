import { execFile } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export type Files = Record<string, string | Uint8Array>

export const repository = fileURLToPath(new URL('../..', import.meta.url))
export const sageBin = join(repository, 'packages/unplugin-sage/bin/sage.js')

export function writeFiles(root: string, files: Files) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), content)
  }
}

/** A real folder with these files, removed when the current test ends. */
export function createFolder(files: Files = {}, name = 'project') {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'sage-test-')))
  onTestFinished(() => rmSync(parent, { recursive: true, force: true, maxRetries: 3 }))
  const root = join(parent, name)
  mkdirSync(root)
  writeFiles(root, files)
  return root
}

/** Lets a folder import packages of this repository, as if it had installed them. */
export function linkPackages(root: string, ...names: string[]) {
  for (const name of names) {
    const link = join(root, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    const installed = ['', 'packages/core'].map((at) => join(repository, at, 'node_modules', name))
    symlinkSync(installed.find((path) => existsSync(path)) ?? installed[0], link, 'junction')
  }
}

export function run(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}) {
  const options = { cwd, env: { ...process.env, NO_COLOR: '1', ...env }, maxBuffer: 1 << 28 }
  return new Promise<{ status: number | string; stdout: string; stderr: string }>((resolve) => {
    execFile(command, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal ?? 'failed') : 0, stdout, stderr }),
    )
  })
}

/** Runs the built `sage` command. */
export const sage = (cwd: string, ...args: string[]) =>
  run(process.execPath, [sageBin, ...args], cwd)
