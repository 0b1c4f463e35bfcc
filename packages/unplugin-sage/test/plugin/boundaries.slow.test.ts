import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { APART, BOUNDARIES, FEATURES, LEAKY_HELP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import {
  type Bundler,
  bundlers,
  letWatcherStart,
  type Outcome,
  readBundle,
  runBundle,
} from '../support/bundlers.ts'

const REASON = 'The database stays on the server.'
const NEW_FILE = 'src/features/user/new.js'
const CROSSING = `import '../cart/cart.js'\n`
const WITHOUT_NO_DB = FEATURES[BOUNDARIES].replace(/boundary no_db.*/s, '')

test.for(bundlers)(
  '$name fails on a broken boundary, with its chain and reason',
  async (bundler) => {
    const { errors } = await bundler.build({ root: createFolder({ ...FEATURES, ...LEAKY_HELP }) })

    for (const words of ['boundaries.broken', '`no_db`', 'cart.js:1:', 'help.js:1:', REASON]) {
      expect(errors).toContain(words)
    }
  },
)

test.for(bundlers)(
  '$name gives boundaries as frozen data, whatever their names',
  async (bundler) => {
    const names = ['__proto__', 'default', 'constructor', 'parts', 'class_', 'Object']
    const odd = names.map(
      (name) => `part ${name} = db; boundary ${name} { """</script>""" acyclic ${name}; }`,
    )
    const root = createFolder({
      ...FEATURES,
      'architecture/odd.sage': odd.join('\n'),
      'src/main.js': `
      import file, { no_db, feature } from '../architecture/boundaries.sage'
      import odd, { __proto__ as proto, constructor as made, parts as oddParts } from '../architecture/odd.sage'
      import { boundaries, parts } from 'virtual:sage'
      const isFrozen = (value) =>
        Object.isFrozen(value) && (typeof value !== 'object' || Object.values(value ?? {}).every(isFrozen))
      console.log(JSON.stringify({
        no_db, feature,
        isFrozen: [file, odd, boundaries, parts].every(isFrozen),
        kinds: [proto.kind, made.kind, oddParts.default.kind, typeof boundaries.toString],
        names: [odd.boundaries, odd.parts, boundaries, file.parts].map((table) => Object.keys(table).sort()),
      }))`,
    })
    expect(await bundler.build({ root })).toEqual({ errors: '', warnings: '' })

    const clause = {
      kind: 'never',
      verb: 'loads',
      sets: ['feature', 'db'],
      files: [],
      ignoresTypes: false,
    }
    expect(await runBundle(root)).toEqual({
      no_db: {
        name: 'no_db',
        kind: 'boundary',
        prose: REASON,
        file: BOUNDARIES,
        line: 8,
        clauses: [{ ...clause, text: 'feature never loads db', line: 10 }],
      },
      feature: {
        name: 'feature',
        kind: 'part',
        prose: 'One thing that a user can do.',
        file: BOUNDARIES,
        line: 1,
        set: 'each "src/features/*"',
      },
      isFrozen: true,
      kinds: ['boundary', 'boundary', 'part', 'undefined'],
      names: [names, names, [...names, 'apart', 'no_db'], ['db', 'feature']].map((all) =>
        all.toSorted(),
      ),
    })
    expect(readBundle(root)).not.toContain(root)
  },
)

test.for(bundlers)('$name leaves out the boundaries that are not used', async (bundler) => {
  const main = `import { apart, no_db } from '../architecture/boundaries.sage'
    import { boundaries, contracts } from 'virtual:sage'
    console.log(apart, contracts)`
  const root = createFolder({ ...FEATURES, 'src/main.js': main })
  await bundler.build({ root })

  expect(readBundle(root).split(APART)).toHaveLength(2)
  expect(readBundle(root)).not.toMatch(/The database|One thing/)
})

test.for(bundlers)('$name fails on a chain of calls, with no annotation', async (bundler) => {
  const root = createFolder({
    ...FEATURES,
    'architecture/calls.sage':
      'boundary offline { """It works on a train.""" feature never reaches effect network; }',
    'src/help.js': `export const help = () => fetch('/a')\n`,
    'src/features/cart/cart.js': `import { help } from '../../help.js'\nexport const cart = () => help()\n`,
  })

  expect((await bundler.build({ root })).errors).toMatch(/cart\.js:2:.*help\.js:1:.*on a train/s)
})

async function expectToSeeChanges(bundler: Bundler) {
  const root = createFolder({ ...FEATURES, ...LEAKY_HELP })
  const builds: Outcome[] = []
  const expectErrors = () => expect.poll(() => builds.at(-1)?.errors, { message: bundler.name })
  await bundler.watch({ root }, (outcome) => builds.push(outcome))
  await expectErrors().toContain(REASON)

  await letWatcherStart()
  writeFiles(root, { [BOUNDARIES]: WITHOUT_NO_DB })
  await expectErrors().toBe('')

  // Nothing imports it.
  await letWatcherStart()
  writeFiles(root, { [NEW_FILE]: CROSSING })
  await expectErrors().toContain(APART)

  await letWatcherStart()
  writeFiles(root, { [NEW_FILE]: 'export {}\n' })
  await expectErrors().toBe('')
}

test('each bundler’s watch mode follows the boundaries, and new and edited source', async () => {
  await Promise.all(bundlers.map(expectToSeeChanges))
})

test('the overlay follows source files and the boundaries, whose data updates in place', async () => {
  const root = createFolder({
    ...FEATURES,
    'index.html': '<output></output><script type="module" src="/src/main.js"></script>',
    'src/main.js': `import './features/cart/cart.js'
      import { apart } from '../architecture/boundaries.sage'
      import { boundaries } from 'virtual:sage'
      document.querySelector('output').textContent = [apart.prose, Object.keys(boundaries)].join(' ')
      import.meta.hot.accept()`,
  })
  const { page } = await openPage((await startDevServer(root)).url)
  const connected = page.waitForEvent('console', (line) => line.text().includes('[vite] connected'))
  await page.reload()
  await connected
  await page.evaluate('window.neverReloaded = true')
  const expectText = (selector: string) =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join())
  const overlay = 'vite-error-overlay .window'
  await expectText('output').toBe(`${APART} apart,no_db`)

  writeFiles(root, LEAKY_HELP)
  await expectText(`${overlay} .message`).toContain(REASON)
  writeFiles(root, { [BOUNDARIES]: WITHOUT_NO_DB.replace(APART, 'Edited.') })
  await expectText(overlay).toBe('')
  await expectText('output').toBe('Edited. apart')

  writeFiles(root, { 'src/features/new/new.js': CROSSING })
  await expectText(overlay).toMatch(/features\/new\/new\.js.*Edited\./s)
  rmSync(join(root, 'src/features/new'), { recursive: true })
  await expectText(overlay).toBe('')

  writeFiles(root, { 'src/db.js': `import './help.js'\nexport const db = 1\n` })
  await expectText(overlay).toContain('2 imports are part of a cycle')
  expect(await page.evaluate('window.neverReloaded')).toBe(true)
})
