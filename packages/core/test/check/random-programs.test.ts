/** The check of written calls, beside a naive reference, on random programs. */
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { Project, type Snapshot } from '../../src/project/index.ts'

const SIZE = 7
const FILES = 3
const position = fc.nat(SIZE - 1)

/** Each way to write a call must count as one. */
const CALLS = [
  (name: string) => `${name}();`,
  (name: string) => `[].map(${name});`,
  (name: string) => `setTimeout(() => ${name}());`,
  (name: string) => `addEventListener('x', { handleEvent() { ${name}() } });`,
  (name: string) => `{ const inner = () => { ${name}() }; inner() }`,
]

const programs = fc.array(
  fc.record({
    isAnchored: fc.boolean(),
    file: fc.nat(FILES - 1),
    calls: fc.array(fc.record({ callee: position, style: fc.nat(CALLS.length - 1) }), {
      maxLength: 3,
    }),
    permits: fc.uniqueArray(position, { maxLength: 3 }),
  }),
  { minLength: SIZE, maxLength: SIZE },
)

type Program = typeof programs extends fc.Arbitrary<infer Value> ? Value : never

function filesOf(program: Program): Files {
  const functions = program.map((one, at) => ({ ...one, name: `f${at}` }))
  const sources = Array.from({ length: FILES }, (_, file) => {
    const lines = functions.map(({ name, file: home, isAnchored, calls }) => {
      if (home !== file) return `import { ${name} } from './s${home}'`
      const body = calls.map(({ callee, style }) => CALLS[style](`f${callee}`)).join(' ')
      const annotation = isAnchored ? `/** @sage crate::m::A::${name} */` : ''
      return `${annotation} export function ${name}() { ${body} }`
    })
    return [`s${file}.ts`, lines.join('\n')]
  })
  const methods = functions.map(({ name, permits }) =>
    method(name, ...permits.map((callee) => `invokes crate::m::A::f${callee}()`)),
  )
  return { ...Object.fromEntries(sources), ...crateOf('app', { m: classOf('A', ...methods) }) }
}

function naiveFaults(program: Program) {
  return program.flatMap(({ isAnchored, calls, permits }, caller) => {
    const reached = new Set(isAnchored ? calls.map(({ callee }) => callee) : [])
    for (const at of reached) {
      if (!program[at].isAnchored) for (const { callee } of program[at].calls) reached.add(callee)
    }
    return [...reached]
      .filter((at) => program[at].isAnchored && !permits.includes(at))
      .map((at) => `error calls.declared app::m::A::f${caller},app::m::A::f${at}`)
  })
}

const faultsOf = ({ diagnostics }: Snapshot) =>
  new Set(diagnostics.map(({ severity, code, path }) => `${severity} ${code} ${path?.join()}`))

test('a long-lived project finds exactly the undeclared calls of each program in turn', async () => {
  const root = createFolder({
    'sage.config.json': '{ "rules": { "correspondence.missing": "off" } }',
  })
  const project = new Project({ cwd: root })
  const counts = new Set<number>()

  const property = fc.asyncProperty(programs, async (program) => {
    writeFiles(root, filesOf(program))
    const expected = naiveFaults(program)
    counts.add(expected.length)

    expect(faultsOf(await project.update())).toEqual(new Set(expected))
  })
  await fc.assert(property, campaign(200))

  expect([...counts]).toEqual(expect.arrayContaining([0, 1, 5]))
})
