import { createHash } from 'node:crypto'
import { createSession, formatTrace } from 'unplugin-sage/runtime'
import { expect, test } from 'vitest'
import { classOf, method } from '../../../../test/support/models.ts'
import {
  createFolder,
  repository,
  run,
  sage,
  writeFiles,
} from '../../../../test/support/project.ts'
import { id, modelOf } from './support.ts'

test('the conformance cases pass', async () => {
  const args = ['test/conformance/run-cases.mjs', 'test/conformance/observed.cases']
  const { status, stdout } = await run(process.execPath, args, repository)
  expect(stdout).toMatch(/^\d\d+ passed, 0 failed/)
  expect(status).toBe(0)
})

const MODEL = modelOf(
  classOf(
    'Db',
    method('top', 'invokes self.mid()', 'forbid transitive crate::m::Db::low'),
    method('mid'),
    method('low'),
  ),
)

const RUST = `struct Db;
impl Db {
    // @sage crate::m::Db::top
    fn top(&self) {
        fn helper() {
            let _ = 1;
        }
        println!("{}",
            1);
    }
    // @sage crate::m::Db::low
    fn low(&self) {
    }
    // @sage crate::m::Db::mid
    fn mid(&self) {} fn other(&self) {}
}
`

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')

async function replaySources(sources: object, ...positions: [string, number][]) {
  const events = [
    { sageTrace: 1, roots: [id('Db::top')], sources },
    ...positions.map(([file, line], enter) => ({
      enter,
      source: { file, line },
      revalidation: enter > 0,
    })),
    ...positions.map((_, exit) => ({ exit })).toReversed(),
  ]
  const root = createFolder({
    ...MODEL,
    'Cargo.toml': '[package]\nname = "app"',
    'src/lib.rs': RUST,
    trace: events.map((event) => JSON.stringify(event)).join('\n'),
  })
  const { status, stdout } = await sage(root, 'replay', 'trace', '--format', 'json')
  return { status, ...JSON.parse(stdout) }
}

const FILE = 'src/lib.rs'

test('source positions are mapped to operations', async () => {
  expect(await replaySources({ [FILE]: sha256(RUST) }, [FILE, 4])).toMatchObject({
    status: 0,
    results: { observed: 'passed' },
  })
})

test('a position that would be a guess is a gap, and prohibitions hold below it', async () => {
  const lines = [4, 6, 9, 15, 1, 13].map((line): [string, number] => [FILE, line])
  const { status, diagnostics } = await replaySources({ [FILE]: sha256(RUST) }, ...lines)

  expect(status).toBe(1)
  expect(diagnostics).toMatchObject([
    { line: 3, severity: 'gap', message: expect.stringContaining('`helper` has no annotation') },
    { line: 4, severity: 'gap', message: expect.stringContaining('inside a macro call') },
    { line: 5, severity: 'gap', message: expect.stringContaining('share the line') },
    { line: 6, severity: 'gap', message: expect.stringContaining('no function with a body') },
    { line: 7, code: 'calls.forbidden', related: [{ file: 'architecture/app/m.sage', line: 5 }] },
  ])
})

test('a file that is not listed, has changed or is gone is a gap', async () => {
  const sources = { [FILE]: sha256('older'), 'gone.rs': sha256('') }
  const report = await replaySources(sources, [FILE, 4], ['other.rs', 1], ['gone.rs', 1])

  expect(report).toMatchObject({ status: 1, results: { observed: 'incomplete' } })
  expect(report.diagnostics.map(({ message }: Error) => message)).toEqual([
    expect.stringContaining('has changed since the run'),
    expect.stringContaining('`sources` lacks the file'),
    expect.stringContaining('not among'),
  ])
})

test('what is no trace, or has no valid model, does not pass', async () => {
  const root = createFolder({ ...MODEL, image: new Uint8Array([0x89, 0x50, 0, 0xff, 10, 27]) })
  expect(await sage(root, 'replay', 'none')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no such file'),
  })
  expect(await sage(root, 'replay', 'image')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('image:1:1'),
  })

  writeFiles(root, modelOf('class'))
  const { status, stdout } = await sage(root, 'replay', 'image', '--format', 'json')
  expect([status, JSON.parse(stdout).results]).toMatchObject([
    1,
    { model: 'failed', observed: 'skipped' },
  ])
})

test('a session by hand reports what the replay of its trace does, and never throws', async () => {
  const root = createFolder(MODEL)
  const contracts = JSON.parse((await sage(root, 'contracts')).stdout)
  const session = createSession({ contracts, roots: [id('Db::top')] })

  const top = session.enter(id('Db::top'), { receiver: 'one' })
  session.exit(session.enter(id('Db::mid'), { receiver: 'one', cached: true }))
  expect(session.report().gaps).toMatchObject([{ code: 'calls.balanced' }])
  session.exit(top)
  expect(session.report().result).toBe('passed')

  session.exit(session.enter(id('Db::low'), { parent: top, revalidation: true }))
  session.enter(id('Db::mid'), { parent: 99 })
  const { violations, gaps, trace, assertCallsConform } = session.report()
  expect([...violations, ...gaps]).toMatchObject([
    { code: 'calls.forbidden' },
    { code: 'calls.unobserved' },
  ])
  expect(assertCallsConform).toThrow(/1 violation and 1 gap[^]*Db::top\s+→ app::m::Db::low/)

  writeFiles(root, { trace: formatTrace(trace) })
  const { diagnostics } = JSON.parse(
    (await sage(root, 'replay', 'trace', '--format', 'json')).stdout,
  )
  expect(diagnostics).toMatchObject([...violations, ...gaps].map(({ message }) => ({ message })))
})
