import { expect, test } from 'vitest'
import { checkFiles, CODE, MODEL, RULES, TEST, TRACED } from '../../../../test/support/evidence.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { Project, writeBaseline } from '../../src/project/index.ts'

const ENTRY = '// {anchor}`cart.total`'
const TAG = '// @sage test cart.total'
const DOCUMENTS = { ...MODEL, [RULES]: TRACED[RULES] }

const python = (decorator: string) => ({
  'cart.py': '# {anchor}`cart.total` <<\ndef total(): pass\n# >>\n',
  'test_cart.py': `import pytest\n# @sage test cart.total\n${decorator}\ndef test_total(): pass\n`,
})
const rust = (tests: string, others: Files = {}) => ({
  'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n',
  'src/lib.rs': `${ENTRY}\npub fn total() {}\n${tests}`,
  ...others,
})
const RUST_TEST = '#[sage::test(cart.total)]\n#[test]\nfn adds() {}'
const IGNORED = RUST_TEST.replace('#[test]', '#[test] #[ignore]')

test.for<[string, Files, string]>([
  ['TypeScript', TRACED, 'complete'],
  ['Python', python('@pytest.mark.slow'), 'complete'],
  ['Rust', rust(RUST_TEST), 'complete'],
  ['mod todo', rust(`mod todo { mod inner { ${IGNORED} } }`), 'todo'],
  ['mod todo in its own file', rust('mod todo;', { 'src/todo.rs': RUST_TEST }), 'todo'],
  ['mod not_applicable', rust(`mod not_applicable { ${RUST_TEST} }`), 'not_applicable'],
  ['a TODO with no test', { ...TRACED, [TEST]: `${TAG} TODO: later` }, 'todo'],
  ['a TODO beside real code', { ...TRACED, 'b.ts': `${ENTRY}\n// TODO: later` }, 'todo'],
  ['N/A', { ...TRACED, [CODE]: `${ENTRY} N/A: the server adds` }, 'not_applicable'],
  ['a remark', { ...TRACED, [CODE]: `${ENTRY} (see below)` }, 'complete'],
  ['a spare skipped test', { ...TRACED, 'b.ts': `${TAG}\nit.skip('x', () => {})` }, 'complete'],
  [
    'code in a comment',
    { ...TRACED, 'b.ts': '// `${anchor}` `${spec}`, `a`\n// {anchor} = b' },
    'complete',
  ],
])('%s passes', async ([, files, status]) => {
  const { faults, result, rules } = await checkFiles({ ...DOCUMENTS, ...files })
  expect({ faults, result }).toEqual({ faults: [], result: 'passed' })
  expect(rules).toMatchObject([{ name: 'cart.total', status }])
})

const traced = (file: string, text: string) => ({ ...TRACED, [file]: text })

test.for<[string, Files, string]>([
  ['no implementation', traced(CODE, ''), `missing ${RULES}:3:1`],
  ['no test', traced(TEST, ''), `missing ${RULES}:3:1`],
  ['an entry in a string', traced(CODE, `const a = '${ENTRY}'`), `missing ${RULES}:3:1`],
  [
    'a file that Cargo never builds',
    rust('', { 'src/lost.rs': RUST_TEST }),
    `missing ${RULES}:3:1`,
  ],
  ['it.skip', traced(TEST, `${TAG}\nit.skip('x', () => {})`), `skipped_test ${TEST}:1:4`],
  ['a skipped Python test', python('@pytest.mark.skip'), 'skipped_test test_cart.py:2:3'],
  ['an ignored Rust test', rust(IGNORED), 'skipped_test src/lib.rs:3:1'],
  ['an open region', traced(CODE, `${ENTRY} <<\n${ENTRY}<<\n// >>`), `unbalanced ${CODE}:1:4`],
  ['a stray close', traced('b.ts', '\n// >>'), 'unbalanced b.ts:2:4'],
  ['an unknown rule', traced('b.ts', '// {anchor}`total`'), 'dangling b.ts:1:4'],
  ['a test of none', traced('b.ts', `${TAG}s\nit('x', () => {})`), 'dangling b.ts:1:4'],
  ['a reference with no entry', { 'b.py': '# See {spec}`cart.sum`.' }, 'dangling b.py:1:7'],
  ['no backticks', traced('b.ts', '// {anchor} cart.total'), 'malformed b.ts:1:4'],
  ['a TODO with no reason', traced(CODE, `${ENTRY} TODO`), `malformed ${CODE}:1:4`],
  ['no test after its entry', traced('b.ts', `${TAG}\nlet a`), 'malformed b.ts:1:4'],
])('%s fails with its place', async ([, files, fault]) => {
  const { faults, result } = await checkFiles({ ...DOCUMENTS, ...files })
  expect({ faults, result }).toEqual({ faults: [`evidence.${fault}`], result: 'failed' })
})

test('an entry marks six lines, and a region all of its own', async () => {
  const lines = [`${ENTRY} <<`, 'a()', `${ENTRY} <<`, 'b()', '// >>', 'c()', '// >>', ENTRY]
  lines.push(...'defghi'.split('').map((name) => `${name}()`))
  const { rules } = await checkFiles(traced(CODE, lines.join('\r\n')))

  const marked = [lines.slice(0, 7), lines.slice(2, 5), lines.slice(7, 13)]
  expect(rules[0].implementations.map(({ text }) => text.split('\n'))).toEqual(marked)
  expect(rules[0].tests).toMatchObject([{ title: 'adds up', text: TRACED[TEST].trim() }])
  expect(JSON.parse(JSON.stringify(rules))).toStrictEqual(rules)
})

test('a file that does not parse is a gap, and hides only the rules that it names', async () => {
  const broken = traced(CODE, `${ENTRY}\nfunction (`)
  const alone = await checkFiles(broken)
  expect(alone.result).toBe('incomplete')
  expect(alone.snapshot.diagnostics).toMatchObject([{ code: 'source.unparsed', severity: 'gap' }])

  const { result, rules } = await checkFiles({
    ...broken,
    'architecture/b.md': '{anchor}`x` Text.',
  })
  expect([result, ...rules.map(({ status }) => status)]).toEqual(['failed', 'missing', 'unchecked'])
})

test('in a project without rules, a lone >> is only a comment', async () => {
  const { faults, result } = await checkFiles({ ...MODEL, [CODE]: "// >>\nconst a = '{anchor}'" })
  expect({ faults, result }).toEqual({ faults: [], result: 'skipped' })
})

test('the baseline excuses a missing entry, and never a missing review', async () => {
  const root = createFolder({ ...traced(TEST, ''), 'sage.config.json': '{ "reviews": true }' })
  const project = new Project({ cwd: root })
  await writeBaseline(await project.current())

  expect((await project.update()).failures).toMatchObject([{ code: 'evidence.review_missing' }])
})

test('an update sees edited and new documents, and keeps the snapshot otherwise', async () => {
  const root = createFolder(TRACED)
  const project = new Project({ cwd: root })
  const first = await project.current()
  expect(await project.update([])).toBe(first)

  writeFiles(root, { [RULES]: '{anchor}`total` Edited.', 'architecture/b/c.md': '{spec}`gone`' })
  const { evidence, failures, inputs } = await project.update([])
  expect(evidence!.rules[0].text).toBe('Edited.')
  expect(failures).toMatchObject([{ code: 'evidence.dangling' }])
  expect(inputs.files).toContain(`${root}/architecture/b/c.md`)
})

test('an entry in a file that cannot be read is a gap, and not a missing entry', async () => {
  const { rules, result, snapshot } = await checkFiles({
    ...TRACED,
    [TEST]: Buffer.from(TRACED[TEST], 'utf16le'),
  })

  expect([result, snapshot.failures]).toEqual(['incomplete', []])
  expect(rules).toMatchObject([{ status: 'unchecked', hiddenIn: TEST }])
})
