import { describe, expect, test } from 'vitest'
import { graphOf, listed, openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder, type Files } from '../../../../../test/support/project.ts'

/** Each config decides an edge or a file of the graph. */
const CONFIGS = {
  'tsconfig.json': '{\n  "extends": "./base.json"\n}\n',
  'base.json': '{\n  // Paths\n  "compilerOptions": { "paths": { "@app/*": ["./src/*"] } }\n}\n',
  'package.json': '{\n  "name": "app",\n  "imports": { "#b": "./src/b.ts" }\n}\n',
  'Cargo.toml': '[package]\nname = "app"\n[lib]\npath = "rust/root.rs"\n',
}
const SOURCES = {
  'src/a.ts': "import { b } from '@app/b'\nimport '#b'\n// é\nb()\n",
  'src/b.ts': '/**\n * @sage crate::B\n */\nexport function b() {\n  b()\n}\n',
  'src/c.vue':
    "<!-- @sage crate::C -->\n<script setup>\n// c\nimport { b } from './b'\nb()\n</script>\n",
  'rust/root.rs': '// @sage crate::F\nfn f() {\n  crate::m::g()\n}\nmod m;\n',
  'rust/m.rs': 'pub fn g() {}\n',
  'p.py': '# @sage crate::P\ndef f():\n  f()\n',
}
const FILES = { ...CONFIGS, ...SOURCES, '.gitignore': 'made\nother\n', 'made/x.ts': 'x()' }

const utf16 = (text: string) => Buffer.from(text, 'utf16le')
const SAVED = {
  'a BOM': (text: string) => `\uFEFF${text}`,
  CRLF: (text: string) => text.replaceAll('\n', '\r\n'),
  tabs: (text: string) => text.replaceAll('  ', '\t\t'),
  'no final newline': (text: string) => text.trimEnd(),
  'lone CR': (text: string) => text.replaceAll('\n', '\r'),
  'UTF-16': (text: string) => utf16(`\uFEFF${text}`),
  'UTF-16BE': (text: string) => utf16(`\uFEFF${text}`).swap16(),
  'UTF-16 and no BOM': utf16,
  'conflict markers': (text: string) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`,
}

const saved = (files: Record<string, string>, how: keyof typeof SAVED): Files =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, SAVED[how](text)]))

async function resultOf(files: Files, folder?: string) {
  const graph = await openIndex(createFolder(files, folder)).refresh()
  return {
    ...listed(graph),
    annotations: [...graph.files.values()].flatMap(({ facts }) => facts.annotations),
  }
}

describe('the same graph comes', () => {
  test('with all edges resolved', async () => {
    const { calls, imports, annotations } = await resultOf(FILES)
    expect([...calls, ...imports].map(({ status }) => status)).toEqual(Array(9).fill('resolved'))
    expect(annotations).toHaveLength(4)
  })

  test.for(['a BOM', 'CRLF', 'tabs', 'no final newline'] as const)(
    'from files with %s',
    async (how) => {
      expect(await resultOf(saved(FILES, how))).toEqual(await resultOf(FILES))
    },
  )

  test.for(['lone CR', 'UTF-16', 'UTF-16BE'] as const)('from sources with %s', async (how) => {
    expect(await resultOf({ ...FILES, ...saved(SOURCES, how) })).toEqual(await resultOf(FILES))
  })

  test('beside backups', async () => {
    const names = ['b.ts~', '.#b.ts', '#b.ts#', '.b.ts.swp', 'b.ts.orig', '._b.ts']
    const backups = Object.fromEntries(names.map((name) => [`src/${name}`, SOURCES['src/b.ts']]))
    expect(await resultOf({ ...FILES, ...backups })).toEqual(await resultOf(FILES))
  })

  test.for(['a b', '[a] (b) {c}', '@a', 'a%20b', `'a' "b"`, 'größe 😀', '!a'])(
    'in the folder %s',
    async (folder) => {
      expect(await resultOf(FILES, folder)).toEqual(await resultOf(FILES))
    },
  )
})

test.for([
  ['conflict markers', 'merge conflict markers', { ...CONFIGS, ...SOURCES }],
  ['UTF-16 and no BOM', 'without a byte-order mark', { ...CONFIGS, ...SOURCES }],
  [
    'UTF-16',
    'UTF-16',
    { 'base.json': CONFIGS['base.json'], 'package.json': CONFIGS['package.json'] },
  ],
  ['lone CR', 'lone CR', { 'base.json': CONFIGS['base.json'] }],
] as const)('a file with %s is listed with that cause', async ([how, cause, files]) => {
  for (const [file, content] of Object.entries(saved(files, how))) {
    const { unparsed } = await resultOf({ ...FILES, [file]: content })
    expect(unparsed).toMatchObject([{ file, message: expect.stringContaining(cause) }])
  }
})

test.for(['#', '?', '*'])(
  '`paths` below a folder with %s are listed with that cause',
  async (mark) => {
    const { unparsed, calls } = await resultOf(FILES, `a${mark}b`)
    expect(unparsed).toMatchObject([{ file: 'base.json', message: expect.stringContaining(mark) }])
    expect(calls.find(({ file }) => file === 'src/c.vue')?.status).toBe('resolved')
  },
)

test('a broken manifest has its place, and hides no relative import', async () => {
  const graph = await graphOf({
    'a/package.json': '{\n  "name": "a",\n}',
    'a/a.ts': "import './b.js'",
    'a/b.ts': '',
  })
  expect(graph.faults).toMatchObject([{ file: 'a/package.json', line: 3, affects: 'a' }])
  expect(listed(graph).imports).toMatchObject([{ targets: [{ file: 'a/b.ts' }] }])
})
