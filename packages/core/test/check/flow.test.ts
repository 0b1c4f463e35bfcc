import { expect, test } from 'vitest'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { Project } from '../../src/project/index.ts'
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
