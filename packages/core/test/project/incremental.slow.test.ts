import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CODE, RULES, TEST, TRACED } from '../../../../test/support/evidence.ts'
import { CART, crateOf, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { contractsOf } from '../../src/model/index.ts'
import { Project, recordReview, type Snapshot, startReview } from '../../src/project/index.ts'

const START: Files = { ...SHOP, ...TRACED, 'sage.config.json': '{ "reviews": true }' }
const REPORT = { reviewer: 'reviewer', date: '2026-01-01T00:00:00.000Z', text: 'Fine.', edits: [] }
const withRule = (text: string) => text.replace('"""A', '"""{anchor}`rule` A')

/** Each of these leaves the model valid, or nearly, so that the checks after it run too. */
const CHANGES: Files[] = [
  { [CART]: LEAKY_CART },
  { [CART]: withRule(SHOP[CART]) },
  { [CART]: withRule(SHOP[CART]).replace('class Cart', 'class Gone { """""" }\nclass Cart') },
  crateOf('extra', { one: 'type T """{spec}`cart.total`""";' }),
  { [RULES]: TRACED[RULES].replace('sum', 'mus') },
  { 'architecture/cart/README.md': TRACED[RULES] },
  { 'docs/other.md': TRACED[RULES], 'sage.config.json': '{ "design": "docs" }' },
  { 'sage.config.json': '{ "design": "." }' },
  { [CODE]: TRACED[CODE].replace('+', '-') },
  { [TEST]: TRACED[TEST].replace('test(', 'test.skip(') },
  { 'validations/cart.total/001/subject.json': '{' },
]

type Edit = (root: string, before: Snapshot) => unknown

/** The name stands for the edit in a counterexample. */
const named = (name: string, edit: Edit) => Object.assign(edit, { [fc.toStringMethod]: () => name })
const write = (files: Files) => named(JSON.stringify(files), (root) => writeFiles(root, files))
const remove = (path: string) =>
  named(`remove ${path}`, (root) => rmSync(join(root, path), { recursive: true, force: true }))

const move = ([from, to]: string[]) =>
  named(`move ${from} to ${to}`, (root) => {
    writeFiles(root, { [from]: START[from], [to]: '' })
    renameSync(join(root, from), join(root, to))
  })

const review = named('review', async (root, { evidence }) => {
  const rule = evidence?.rules.at(0)
  if (!rule || rule.hiddenIn) return
  if (rule.review?.status === 'unfinished') await recordReview(root, rule, REPORT)
  else await startReview(root, rule)
})

const file = fc.constantFrom(...Object.keys(START))
const broken = fc.constantFrom('', '{ (', new Uint8Array([0xff, 0, 0]))
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...CHANGES).map(write) },
  { weight: 3, arbitrary: fc.constant(write(START)) },
  { weight: 3, arbitrary: fc.constant(review) },
  fc.tuple(file, broken).map(([path, content]) => write({ [path]: content })),
  fc.tuple(file, file).map(move),
  file.map(remove),
  fc.constantFrom('architecture', 'architecture/extra', 'docs', 'src', 'validations').map(remove),
)

function outcome({ results, diagnostics, model, evidence, modelFiles }: Snapshot) {
  return { results, diagnostics, contracts: contractsOf(model), evidence, modelFiles }
}

// @sage test rules.update_equals_fresh
test('as files appear, vanish, break and mend, an update equals a fresh check', async () => {
  const codes = new Set<string>()

  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 12 }), async (edits) => {
      const root = createFolder(START)
      const project = new Project({ cwd: root })
      for (const apply of edits) {
        await apply(root, await project.current())
        const updated = await project.update()
        for (const { code } of updated.diagnostics) codes.add(code)

        expect(outcome(updated)).toEqual(outcome(await new Project({ cwd: root }).current()))
      }
    }),
    campaign(40),
  )
  expect([...codes]).toEqual(
    expect.arrayContaining([
      'syntax',
      'model.forbidden_paths',
      'evidence.missing',
      'evidence.review_stale',
    ]),
  )
})
