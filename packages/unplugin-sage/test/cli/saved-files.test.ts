/** Models, design documents, reviews and traces as people really save them, through the command. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { RULES, TRACED } from '../../../../test/support/evidence.ts'
import { CART, FORBIDDEN_PATH, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, sage, writeFiles } from '../../../../test/support/project.ts'

const ROUND = 'validations/cart.total/001'
const [DRAW, TOTAL, LOAD] = FORBIDDEN_PATH

const TRACE = [
  { sageTrace: 1, roots: [DRAW] },
  ...[DRAW, TOTAL, LOAD].map((operation, enter) => ({ enter, operation })),
  ...[2, 1, 0].map((exit) => ({ exit })),
]

const CLEAN: Record<string, string> = {
  ...SHOP,
  ...TRACED,
  [RULES]:
    '# Cart\n\n{anchor}`total`\nThe total is the sum,\nin € 🙂.\n\n# More\n\nSee {spec}`gone`.\n',
  [CART]: SHOP[CART].replace('A class.', '{anchor}`prose` One\n  rule in\n  prose.'),
  'sage.config.json': '{ "reviews": true }',
  'run.jsonl': TRACE.map((line) => `${JSON.stringify(line)}\n`).join(''),
}

async function verdictsIn(root: string) {
  const commands = [['check'], ['replay', 'run.jsonl']]
  const outputs = await Promise.all(commands.map((args) => sage(root, ...args, '--format', 'json')))
  return outputs.map(({ status, stdout }) => ({ status, ...JSON.parse(stdout) }))
}

/** The project with one rule approved and the review of the other started, and what is said of it. */
async function review() {
  const root = createFolder(CLEAN)
  await sage(root, 'review', 'start', 'shop.cart.prose')
  await sage(root, 'review', 'start', 'cart.total')
  await sage(root, 'review', 'record', 'cart.total', RULES, '--reviewer', 'r')

  const started = ['packet.md', 'subject.json']
  const saved = [
    ...[...started, 'report.json'].map((name) => `${ROUND}/${name}`),
    ...started.map((name) => `validations/shop.cart.prose/001/${name}`),
  ].map((file) => [file, readFileSync(join(root, file), 'utf8')])
  const files: Record<string, string> = { ...CLEAN, ...Object.fromEntries(saved) }
  return { files, verdicts: await verdictsIn(root) }
}

let known: ReturnType<typeof review> | undefined
const reviewed = () => (known ??= review())

const savedAs = (
  files: Record<string, string>,
  save: (text: string, file: string) => Files[string],
) => Object.fromEntries(Object.entries(files).map(([file, text]) => [file, save(text, file)]))

const crlf = (text: string) => text.replaceAll('\n', '\r\n')
const utf16 = (text: string) => Buffer.from(text, 'utf16le')

test('the clean project has faults with places in each kind of file, and no stale review', async () => {
  const found = (await reviewed()).verdicts.flatMap(({ diagnostics }) => diagnostics)

  expect(found.map(({ code, file, line }) => `${code} ${file}:${line}`)).toEqual([
    `evidence.dangling ${RULES}:9`,
    `evidence.missing ${CART}:2`,
    `evidence.missing ${CART}:2`,
    `evidence.review_unfinished ${CART}:2`,
    'calls.declared run.jsonl:4',
    'calls.forbidden run.jsonl:4',
  ])
})

test.for<[string, (text: string, file: string) => Files[string]]>([
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['CRLF', crlf],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16LE with CRLF', (text) => utf16(`\ufeff${crlf(text)}`)],
  ['UTF-16BE', (text) => utf16(`\ufeff${text}`).swap16()],
  ['no final newline', (text) => text.trimEnd()],
  [
    'tabs',
    (text, file) =>
      /\.(?:sage|json)$/.test(file)
        ? text.replace(/^ +/gm, (run) => '\t'.repeat(run.length))
        : text,
  ],
])('%s in every file changes no verdict and no place', async ([, save]) => {
  const { files, verdicts } = await reviewed()

  expect(await verdictsIn(createFolder(savedAs(files, save)))).toEqual(verdicts)
})

test('an odd folder name and the litter of editors change nothing', async () => {
  const { files, verdicts } = await reviewed()
  const root = createFolder(files, `my (app) [1] @a #b 5%20 ? 'c' "d" größe 名`)
  for (const file of [CART, RULES, `${ROUND}/subject.json`, 'validations/cart.total/002']) {
    for (const form of ['$&~', '.#$&', '#$&#', '.$&.swp', '$&.orig', '._$&', '.DS_Store']) {
      writeFiles(root, { [file.replace(/[^/]+$/, form)]: files[file] ?? '' })
    }
  }

  expect(await verdictsIn(root)).toEqual(verdicts)
})

test('after a checkout with CRLF, `review start` takes up the open round', async () => {
  const root = createFolder(savedAs((await reviewed()).files, crlf))

  expect((await sage(root, 'review', 'start', 'shop.cart.prose')).stderr).toContain('prose/001')
})

const conflict = (text: string) =>
  text.replace(/\n(.*\n)$/, '\n<<<<<<< HEAD\n$1=======\n$1>>>>>>> main\n')
const newer = (text: string) => text.replace(/(?<="(?:version|sageTrace)": ?)1/, '2')

test.for<[string, string, (text: string) => Files[string]]>([
  [CART, 'merge conflict', conflict],
  [RULES, 'merge conflict', conflict],
  [`${ROUND}/report.json`, 'merge conflict', conflict],
  ['run.jsonl', 'merge conflict', conflict],
  [CART, 'UTF-16', utf16],
  [RULES, 'UTF-16', (text) => utf16(text.replace(/[^ -~\n]/g, ''))],
  [`${ROUND}/report.json`, 'UTF-16', utf16],
  ['run.jsonl', 'UTF-16', utf16],
  [`${ROUND}/subject.json`, 'update unplugin-sage', newer],
  [`${ROUND}/report.json`, 'update unplugin-sage', newer],
  ['run.jsonl', 'update unplugin-sage', newer],
])('%s is refused with the words “%s”', async ([file, cause, save]) => {
  const { files } = await reviewed()
  const root = createFolder({ ...files, [file]: save(files[file]) })
  const { stdout, stderr } = await sage(
    root,
    ...(file === 'run.jsonl' ? ['replay', file] : ['check']),
  )

  expect(stdout + stderr).toContain(cause)
  expect(stdout + stderr).toContain(file)
})

test.for([CART, 'architecture/shop/crate.sage'])('a copy of %s is told as one', async (file) => {
  const root = createFolder({ ...SHOP, [file.replace('.sage', ' copy.sage')]: SHOP[file] })
  const { diagnostics } = JSON.parse((await sage(root, 'check', '--format', 'json')).stdout)

  expect(diagnostics).toMatchObject([{ help: expect.stringContaining('if it is a copy') }])
})
