import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { Project, type Settings } from '../../src/project/index.ts'

const MODEL = {
  ...crateOf('app', {
    m: classOf(
      'A',
      method('top', 'invokes crate::m::A::mid()', 'forbid transitive crate::m::A::end'),
      method('mid'),
      method('end'),
      method('other'),
    ),
  }),
  ...crateOf('lib', { n: classOf('L', method('far')) }),
  'sage.config.json': JSON.stringify({
    crates: { app: 'src', lib: 'lib' },
    rules: { 'correspondence.missing': 'off' },
  }),
  'lib/far.ts': '/** @sage crate::n::L::far */\nexport function far() {}',
}

const code = (midBody: string) => ({
  'src/a.ts': `import { far } from '../lib/far'
    /** @sage crate::m::A::mid */ function mid(anything: any) { ${midBody} }
    /** @sage crate::m::A::end */ function end() {}
    /** @sage marker crate::m::A::top */
    class Other { /** @sage crate::m::A::other */ other() {} }`,
})

const check = (files: Files, settings?: Settings) =>
  new Project({ cwd: createFolder({ ...MODEL, ...files }), settings }).current()

test.for([
  ['new Other().other()', 'add `invokes crate::m::A::other();` to the envelope'],
  [
    'far()',
    "add `invokes $lib::n::L::far();` to the envelope, and `depends $lib;` to its crate's manifest",
  ],
  ['end()', 'no clause can permit it while `app::m::A::top` forbids `app::m::A::end`'],
])('for %s it says: %s', async ([call, help]) => {
  expect((await check(code(call))).diagnostics).toMatchObject([
    { help: expect.stringContaining(help) },
  ])
})

// @sage test rules.gap_is_never_a_pass
// @sage test rules.guess_is_never_an_error
test('a gap is never a pass, and fails only under strict', async () => {
  const files = code('anything.other()')

  expect(await check(files)).toMatchObject({ results: { calls: 'incomplete' }, failures: [] })
  expect((await check(files, { strict: true })).failures).toHaveLength(1)
})

test('a gap that may break a prohibition says which', async () => {
  const { diagnostics } = await check({
    'src/a.ts': `
      /** @sage crate::m::A::top */ function top() { mid(1) }
      /** @sage crate::m::A::mid */ function mid(anything: any) { anything.end() }
      class Last { /** @sage crate::m::A::end */ end() {} }`,
  })

  expect(diagnostics).toMatchObject([
    {
      severity: 'gap',
      code: 'calls.forbidden',
      path: ['app::m::A::top', 'app::m::A::mid', 'app::m::A::end'],
      help: expect.stringContaining('give the receiver a type'),
    },
  ])
})

test('with `imports.declared`, any code of a crate imports only from its dependencies', async () => {
  const rules = { 'imports.declared': 'error' } as const
  const files = {
    ...code(''),
    'src/a.test.ts': "import { far } from '../lib/far'",
    'src/types.ts': "import type { far } from '../lib/far'",
    'src/lazy.ts': "void import('../lib/far')",
  }
  const manifest = {
    'architecture/app/crate.sage': 'crate app { """A.""" depends $lib; module m; }',
  }

  expect((await check(files, { rules })).diagnostics).toMatchObject([
    { code: 'imports.declared', severity: 'error', file: 'src/a.ts' },
    { code: 'imports.declared', severity: 'error', file: 'src/lazy.ts' },
  ])
  expect((await check({ ...files, ...manifest }, { rules })).diagnostics).toEqual([])
  expect((await check(files)).diagnostics).toEqual([])
})

test.for([
  [['forbid transitive $lib::n::L::far'], ['imports.declared']],
  [['invokes $lib::n::L::far()', 'forbid transitive $lib::n::L::near'], []],
])('with the clauses %j, an import of a dependency gives %j', async ([clauses, codes]) => {
  const files = {
    ...crateOf('lib', { n: classOf('L', method('far'), method('near')) }),
    'architecture/app/crate.sage': `crate app { """A.""" depends $lib; module m; }
      ${classOf('Page', method('draw', ...clauses))}`,
    'src/main.ts': "import { far } from '../lib/far'",
  }
  const { diagnostics } = await check(files, { rules: { 'imports.declared': 'error' } })

  expect(diagnostics.map(({ code }) => code)).toEqual(codes)
})

test('an import of a crate is a gap until its source is found', async () => {
  const files = {
    ...code(''),
    'lib/package.json': '{ "name": "@acme/lib", "exports": { ".": "./dist/bundle.js" } }',
    'src/package.json': '{ "name": "app", "dependencies": { "@acme/lib": "workspace:*" } }',
    'src/b.ts': `import styles from '@acme/lib/styles.css'
      import { far } from '@acme/lib'
      import { map } from 'lib'`,
  }
  const stated = {
    'lib/package.json': files['lib/package.json'].replace('{', '{ "source": "far.ts",'),
  }

  expect((await check(files)).diagnostics).toMatchObject([
    { code: 'imports.source', severity: 'gap', line: 2 },
  ])
  expect((await check({ ...files, ...stated })).diagnostics).toEqual([])
})

test.for<[string, string | Uint8Array]>([
  ['tsconfig.json', '<<<<<<< ours\n{}'],
  ['src/wide.ts', Buffer.from('/** @sage crate::m::A::top */ function top() {}', 'utf16le')],
])('%s, which cannot be read, is a gap', async ([file, content]) => {
  const { diagnostics, results } = await check({ ...code(''), [file]: content })

  expect(diagnostics).toMatchObject([{ code: 'source.unparsed', severity: 'gap', file }])
  expect(results.calls).toBe('incomplete')
})

test('a broken tsconfig.json that no checked code lies under is no gap', async () => {
  const files = { ...code(''), 'other/tsconfig.json': '{', 'other/a.ts': "import '@/b'" }

  expect((await check(files)).diagnostics).toEqual([])
})

test.for([
  ['600,000 spaces', `/** @sage crate${' '.repeat(600_000)}x */`, 1],
  ['100,000 markers', '// @sage marker crate::m::A\n'.repeat(100_000), 0],
] as const)('annotations with %s are checked to their end', async ([, text, faults]) => {
  expect((await check({ ...code(''), 'src/long.ts': text })).diagnostics).toHaveLength(faults)
})

test('a rule can be lowered to a warning, or turned off', async () => {
  const at = (level: 'warning' | 'off') =>
    check(code('far()'), { rules: { 'calls.declared': level } })

  expect(await at('warning')).toMatchObject({
    diagnostics: [{ severity: 'warning' }],
    failures: [],
  })
  expect((await at('off')).diagnostics).toEqual([])
})

test('coverage tells markers from bodies, and counts each kind of call', async () => {
  const { code: checked } = await check({
    ...code('far(); anything.other(); anything()'),
    'src/main.ts': `import { far } from '../lib/far'\nfar()`,
  })

  expect(checked!.coverage).toEqual({
    methods: 5,
    anchored: 5,
    executable: 4,
    checkedCalls: 1,
    undecidedCalls: 1,
    unresolvedCalls: 1,
    unanchoredCalls: 1,
  })
})

test('a chain of 5,000 helpers is followed to its end', async () => {
  const helpers = Array.from({ length: 5000 }, (_, at) => `function h${at}() { h${at + 1}() }\n`)
  const { diagnostics } = await check(code(`h0(); ${helpers.join('')} function h5000() { far() }`))

  expect(diagnostics).toHaveLength(1)
  expect(diagnostics[0].related).toHaveLength(5002)
})

test('an update of one helper changes the verdict', async () => {
  const root = createFolder({ ...MODEL, ...code('') })
  const project = new Project({ cwd: root })
  expect((await project.current()).results.calls).toBe('passed')

  writeFiles(root, code('far()'))
  expect((await project.update(['src/a.ts'])).results.calls).toBe('failed')
})

test('a misspelt crate in the settings is refused', async () => {
  const { diagnostics } = await check({ 'sage.config.json': '{ "crates": { "ap": "src" } }' })

  expect(diagnostics).toMatchObject([{ code: 'project.settings', help: 'did you mean `app`?' }])
})

test.for([
  ['one match by name', 'anything.second()', 1],
  ['two matches by name', 'anything.first()', 0],
  ['a union and a match by name', 'either(new One())', 1],
  ['a helper that is met both after a guess and without one', 'both(anything)', 1],
] as const)('a chain holds one guess at most: %s', async ([, call, gaps]) => {
  const files = code(call)
  files['src/a.ts'] += `
    class One { first(x: any) { shared(x) } second() { end() } }
    class Two { first(x: any) {} }
    function shared(x: any) { x.second() }
    function either(one: One | Two) { one.first(0) }
    function both(x: any) { x.first(); near(x) }
    function near(x: any) { nearer(x) }
    function nearer(x: any) { shared(x) }`

  const { diagnostics } = await check(files)
  expect(diagnostics.map(({ severity }) => severity)).toEqual(Array(gaps).fill('gap'))
})
