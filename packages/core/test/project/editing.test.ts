/** What an editor needs of a project: unsaved text, and work that can be given up. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CODE, RULES, TRACED } from '../../../../test/support/evidence.ts'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { disk, Overlay } from '../../src/host/index.ts'
import { Project, type Snapshot } from '../../src/project/index.ts'

const TOTAL = '/** @sage crate::cart::Cart::total */ export function total() {}\n'
const CALLS_DB = `import { load } from './db'\n${TOTAL.replace('{}', '{ load() }')}`
const FILES = {
  ...SHOP,
  'sage.config.json': '{ "rules": { "correspondence.missing": "off" } }',
  'src/cart.ts': TOTAL,
  'src/db.ts': '/** @sage crate::db::Db::load */ export function load() {}\n',
}

const codesOf = ({ diagnostics }: Snapshot) => [...new Set(diagnostics.map(({ code }) => code))]

describe('unsaved text', () => {
  async function open(saved: Files) {
    const root = createFolder(saved)
    const files = new Overlay(disk)
    const project = new Project({ cwd: root, files })
    expect(codesOf(await project.current())).toEqual([])

    async function type(texts: Record<string, string | undefined>) {
      for (const [file, text] of Object.entries(texts)) files.set(join(root, file), text)
      return codesOf(await project.update(Object.keys(texts)))
    }
    return { root, type }
  }

  test.for<[string, Files, string, string, string]>([
    ['source', FILES, 'src/cart.ts', CALLS_DB, 'calls.declared'],
    ['the model', FILES, CART, LEAKY_CART, 'model.forbidden_paths'],
    ['the settings', FILES, 'sage.config.json', '{}', 'correspondence.missing'],
    ['a document', TRACED, RULES, TRACED[RULES].replace('`total', '`sum'), 'evidence.dangling'],
    ['an entry', TRACED, CODE, '', 'evidence.missing'],
  ])('in %s changes the verdict until it is discarded', async ([, saved, file, text, code]) => {
    const { root, type } = await open(saved)

    expect(await type({ [file]: text })).toContain(code)
    expect(readFileSync(join(root, file), 'utf8')).toBe(saved[file])
    expect(await type({ [file]: undefined })).toEqual([])
  })

  test('may be of files and folders that were never saved', async () => {
    const { type } = await open(FILES)
    const helper = "import { load } from '../../db'\nexport const help = () => load()"
    const cart = `import { help } from './new/deep/helper'\n${TOTAL.replace('{}', '{ help() }')}`
    const fault = {
      code: 'calls.declared',
      subject: 'shop::cart::Cart::total',
      target: 'shop::db::Db::load',
      count: 1,
    }

    expect(await type({ 'src/new/deep/helper.ts': helper, 'src/cart.ts': cart })).toEqual([
      'calls.declared',
    ])
    expect(
      await type({ 'sage.baseline.json': JSON.stringify({ version: 1, faults: [fault] }) }),
    ).toEqual([])
    expect(await type({ 'architecture/new/crate.sage': 'crate' })).toEqual(['syntax'])
  })
})

describe('a cancelled update', () => {
  /** Its second update finds a fault, and is cancelled while it parses. */
  async function cancelWhileParsing(isShared: boolean) {
    const root = createFolder(FILES)
    const controller = new AbortController()
    const published: Snapshot[] = []
    let onProgress = () => {}
    const project = new Project({ cwd: root, onProgress: () => onProgress() })
    await project.current()

    project.subscribe((snapshot) => published.push(snapshot))
    onProgress = () => controller.abort(new Error('Stale.'))
    writeFiles(root, { 'src/cart.ts': CALLS_DB })
    const cancelled = project.update(['src/cart.ts'], controller.signal)
    const shared = isShared ? project.current() : undefined
    await expect(cancelled).rejects.toThrow('Stale.')
    return { project, published, shared }
  }

  test('gives no snapshot, and loses no change', async () => {
    const { project, published } = await cancelWhileParsing(false)
    await new Promise(setImmediate)
    expect(published).toEqual([])

    expect(codesOf(await project.current())).toEqual(['calls.declared'])
    expect(published).toHaveLength(1)
  })

  test('goes on for another caller that waits for it', async () => {
    const { shared } = await cancelWhileParsing(true)

    expect(codesOf(await shared!)).toEqual(['calls.declared'])
  })

  test('does no work if it was cancelled before its turn', async () => {
    let reports = 0
    const project = new Project({ cwd: createFolder(FILES), onProgress: () => reports++ })
    await expect(project.update(undefined, AbortSignal.abort())).rejects.toThrow('aborted')
    expect(reports).toBe(0)

    expect((await project.current()).results.calls).toBe('passed')
    expect(reports).toBeGreaterThan(0)
  })
})
