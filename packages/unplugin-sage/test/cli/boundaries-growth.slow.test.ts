import { expect, test } from 'vitest'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../test/support/steps.ts'

const range = (length: number) => Array.from({ length }, (_, at) => at)
const boundary = (clauses: string, name = 'b') => `boundary ${name} { """r""" ${clauses} }\n`

/** Each feature calls one helper of a long chain, at whose end is a request. */
function features(size: number, rules: string): Files {
  return {
    'architecture/rules.sage': `part feature = each "src/features/*";\n${rules}`,
    'src/gate.ts': "export const get = () => fetch('/')",
    ...Object.fromEntries(
      range(size).flatMap((at) => [
        [
          `src/features/f${at}/index.ts`,
          `import { h${at} } from '../../lib'\nexport const f = () => h${at}()`,
        ],
        [
          `src/lib/h${at}.ts`,
          at === 0
            ? "import { get } from '../gate'\nexport const h0 = () => { get() }"
            : `import { h${at - 1} } from './h${at - 1}'\nexport const h${at} = () => { h${at - 1}() }`,
        ],
      ]),
    ),
    'src/lib/index.ts': range(size)
      .map((at) => `export * from './h${at}'`)
      .join('\n'),
  }
}

const IMPORTS =
  'layers feature > "src/lib"; independent feature; acyclic "src"; feature exposes "index.ts"; feature never loads packages;'
const CALLS =
  'feature reaches effect network only through "src/gate.ts"; feature never calls fn "get";'

test.for<[string, (size: number) => Files]>([
  ['rules about imports, with the code', (size) => features(size, boundary(IMPORTS))],
  ['rules about calls, with the code', (size) => features(size, boundary(CALLS))],
  [
    'boundaries, with their number',
    (size) =>
      features(
        10,
        range(size)
          .map((at) => boundary(IMPORTS + CALLS, `b${at}`))
          .join(''),
      ),
  ],
  [
    'parts that each name the one before twice',
    (size) =>
      features(
        2,
        `part p0 = feature;\n${range(size)
          .map((at) => `part p${at + 1} = p${at}, p${at};`)
          .join('\n')}\n${boundary(`p${size} never imports packages;`)}`,
      ),
  ],
])('the cost is linear: %s', async ([, filesOf]) => {
  await expectLinear(60, async (size) => {
    const { stdout, steps } = await sageCounting(
      createFolder(filesOf(size)),
      'check',
      '--format',
      'json',
    )
    expect(JSON.parse(stdout)).toMatchObject({ diagnostics: [], results: { boundaries: 'passed' } })
    return steps
  })
})
