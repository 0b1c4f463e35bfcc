import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { resolveModel } from '@unplugin-sage/core/model'
import { parseFile } from '@unplugin-sage/core/syntax'
import type { Frame, Page } from 'playwright-core'
import { type InlineConfig, version as viteVersion } from 'vite'
import { expect, onTestFinished, vi } from 'vitest'
import { openPage } from '../../../test/support/browser.ts'
import { startDevServer } from '../../../test/support/dev-server.ts'
import {
  createFolder,
  linkPackages,
  sage,
  sageBin,
  writeFiles,
} from '../../../test/support/project.ts'
import type { ProjectMessage } from '../src/shared/protocol.ts'

export function modelOf(files: Record<string, string>) {
  const parsed = Object.entries(files).map(([file, text]) => parseFile(file, text))
  return resolveModel(parsed)
}

/** A running `sage serve`, stopped when the test ends. */
export async function startServe(root: string, port = '0', env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [sageBin, 'serve', '--port', port], {
    cwd: root,
    env: { ...process.env, ...env },
  })
  const exited = once(child, 'exit')
  async function stop() {
    child.kill()
    await exited
  }
  onTestFinished(stop)

  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data))
  await expect.poll(() => output).toContain('The explorer is at')
  return { url: /http:\S+/.exec(output)![0], stop, output: () => output }
}

export async function exportPage(root: string, ...flags: string[]) {
  expect(await sage(root, 'browse', ...flags)).toMatchObject({ status: 0 })
  return pathToFileURL(join(root, 'sage-explorer.html')).href
}

/** Before Vite 8 there is no option for it, only a plugin. */
async function withDevTools(): Promise<InlineConfig> {
  const options = {
    clientAuth: false,
    builtinDevTools: false,
    mcp: false,
    dockPreferences: { defaultMode: 'edge' },
  } as const
  if (Number.parseInt(viteVersion) >= 8) return { devtools: { ...options, apply: 'serve' } }

  const { DevTools } = await import('@vitejs/devtools')
  return { plugins: [DevTools(options)] }
}

/** The app's page with the real Vite DevTools, and the explorer open in its dock. */
export async function openDock(root: string, base = '/') {
  writeFiles(root, { 'index.html': '<h1>The app</h1>' })
  linkPackages(root, '@vitejs/devtools', 'vite')
  // DevTools keeps its settings in the home folder.
  vi.stubEnv('HOME', createFolder())
  onTestFinished(() => void vi.unstubAllEnvs())

  const { url } = await startDevServer(root, { base, ...(await withDevTools()) })
  const opened = await openPage(url)
  const button = opened.page.getByRole('button', { name: /^Sage/ })
  await button.click()

  const findFrame = () => opened.page.frames().find((frame) => frame.url().includes('/__sage/'))
  await expect.poll(findFrame).toBeDefined()
  return { ...opened, panel: findFrame()!, button }
}

export type Panel = Page | Frame

export function goTo(panel: Panel, route: string) {
  return panel.evaluate((hash) => void (location.hash = hash), `#/${route}`)
}

export function expectText(panel: Panel, selector: string) {
  return expect.poll(async () => (await panel.locator(selector).allTextContents()).join('\n'))
}

export const section = (title: string) => `section[aria-label="${title}"]`

export function edit(root: string, file: string, from: string, to: string) {
  const text = readFileSync(join(root, file), 'utf8')
  expect(text).toContain(from)
  writeFiles(root, { [file]: text.replace(from, to) })
}

/** Unlike `fetch`, this sends the path and the headers as they are given. */
export function send(url: string, path: string, { method = 'GET', headers = {} } = {}) {
  const { hostname, port } = new URL(url)
  return new Promise<{ status: number; body: string }>((resolve, reject) => {
    const sent = request({ hostname, port, path, method, headers, agent: false }, (response) => {
      let body = ''
      const finish = () => resolve({ status: response.statusCode!, body })
      response.on('end', finish).on('data', (data) => {
        body += data
        if (!body.startsWith('data: ') || !body.endsWith('\n\n')) return
        finish()
        response.destroy()
      })
    })
    sent.on('error', reject).end()
  })
}

export async function firstMessage(url: string, path: string) {
  const { body } = await send(url, path)
  return JSON.parse(body.slice('data: '.length).split('\n')[0]).message as ProjectMessage
}
