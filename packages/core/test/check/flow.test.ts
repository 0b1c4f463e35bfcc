import { expect, test } from 'vitest'
import { stopValueFlow } from '../../../../test/support/flow.ts'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { listGraph } from '../../src/graph/index.ts'
import { Project } from '../../src/project/index.ts'
import { diffOf } from '../diff/support.ts'
import { projectTools } from '../query/support.ts'

const BUS = {
  'package.json': '{ "name": "shop" }',
  'src/rows.ts': '/** @sage crate::Rows::write */\nexport function write() {}',
  'src/bus.ts': `import { write } from './rows'
    class Bus {
      listeners = []
      on(listener) { this.listeners.push(listener) }
      emit() { for (const listener of this.listeners) listener() }
    }
    export const bus = new Bus()
    bus.on(() => write())`,
  'src/view.ts':
    "import { bus } from './bus'\n/** @sage crate::View::draw */\nexport function draw() { bus.emit() }",
}

const MODEL = `crate shop { """Shop.""" }
  class View { """v""" fn draw() -> () { """d""" envelope {} } }
  class Rows { """r""" fn write() -> () { """w""" envelope {} } }`

async function stepsOf(files: Files) {
  const settings = { rules: { 'correspondence.missing': 'off' } } as const
  const { diagnostics } = await new Project({ cwd: createFolder(files), settings }).current()
  expect(diagnostics.map(({ severity }) => severity)).toEqual(['error'])
  return diagnostics[0].related!.map(({ line, message }) => `${line}: ${message}`).slice(0, -1)
}

const STEPS = [
  '5: `Bus::emit` calls `(anonymous)`',
  '4: `(anonymous)` is stored here',
  '8: `(anonymous)` calls `write`',
]

test("an envelope's error says where the function was stored", async () => {
  expect(await stepsOf({ ...BUS, 'architecture/crate.sage': MODEL })).toEqual(STEPS)
})

test("a boundary's error does too", async () => {
  const rule = 'boundary b { """Why.""" "src/view.ts" never reaches fn "write"; }'
  const code = Object.entries(BUS).map(([file, text]) => [file, text.replace(/@sage [\w:]+/, '')])

  expect(await stepsOf({ ...Object.fromEntries(code), 'architecture/b.sage': rule })).toEqual(STEPS)
})

test('candidates that each break an envelope are one error, forbidden only if each is', async () => {
  const codesWith = async (...forbidden: string[]) => {
    const clauses = forbidden.map((name) => `forbid transitive crate::Rows::${name};`).join(' ')
    const cwd = createFolder({
      'architecture/crate.sage': MODEL.replace('envelope {}', `envelope { ${clauses} }`).replace(
        'fn write',
        'fn erase() -> () { """e""" envelope {} } fn write',
      ),
      'a.ts': `/** @sage crate::Rows::write */ function write() {}
        /** @sage crate::Rows::erase */ function erase() {}
        /** @sage crate::View::draw */ function draw(key) { ({ write, erase })[key]() }`,
    })
    const settings = { rules: { 'correspondence.missing': 'off' } } as const
    const { diagnostics } = await new Project({ cwd, settings }).current()
    return diagnostics.map(({ severity, code }) => `${severity} ${code}`)
  }

  expect(await codesWith('write')).toEqual(['error calls.declared'])
  expect(await codesWith('write', 'erase')).toEqual([
    'error calls.declared',
    'error calls.forbidden',
  ])
})

test('callers are traced through a stored function, and through a bus', async () => {
  const { text } = projectTools({
    ...BUS,
    'src/handler.ts': `import { CommandBus, CommandHandler } from '@nestjs/cqrs'
      import { write } from './rows'
      class Add {}
      @CommandHandler(Add) export class Adding { execute() { write() } }
      export class Controller { constructor(private bus: CommandBus) {} post() { this.bus.execute(new Add()) } }`,
  })

  for (const tool of ['trace_callers', 'analyze_impact']) {
    const answer = await text(tool, { symbol: 'write' })
    expect(answer).toContain('draw')
    expect(answer).toContain('Controller::post')
  }
})

test.for([
  ['calls', { 'architecture/crate.sage': MODEL }],
  [
    'boundaries',
    {
      'architecture/b.sage': 'boundary b { """b""" "src/view.ts" never reaches "src/rows.ts"; }',
      'src/rows.ts': 'export function write() {}',
      'src/view.ts': "import { bus } from './bus'\nexport function draw() { bus.emit() }",
    },
  ],
] as const)('value flow that is given up is a gap in %s, not a pass', async ([result, files]) => {
  const settings = { rules: { 'correspondence.missing': 'off' } } as const
  const check = () => new Project({ cwd: createFolder({ ...BUS, ...files }), settings }).current()
  expect((await check()).results[result]).toBe('failed')

  stopValueFlow()
  const { results, diagnostics } = await check()

  expect(results[result]).toBe('incomplete')
  expect(diagnostics).toMatchObject([
    { severity: 'gap', code: 'limits', file: expect.stringMatching(/^src/) },
  ])
})

test('the tools, the listing and the diff say that value flow was given up', async () => {
  const STOPPED = /took too many steps/
  async function ask() {
    const { text, data, project } = projectTools(BUS)
    const { calls, unparsed } = listGraph((await project.current()).graph!)
    expect([...calls]).not.toEqual([])
    const { notes } = await diffOf(BUS, { 'src/new.ts': 'export function added() {}' })
    return [
      await text('trace_callers', { symbol: 'write' }),
      (await data('trace_callers', { symbol: 'write' })).warning,
      [...unparsed].at(0)?.message,
      notes.at(0),
    ]
  }

  expect((await ask()).join()).not.toMatch(STOPPED)
  stopValueFlow()
  expect(await ask()).toEqual(Array(4).fill(expect.stringMatching(STOPPED)))
})
