import { classOf, crateOf, method } from '../../../../test/support/models.ts'

export const id = (name: string) => `app::m::${name}`

/** A crate `app` whose module `m` holds these declarations. */
export const modelOf = (...declarations: string[]) => crateOf('app', { m: declarations.join('') })

export const MODEL_FILE = 'architecture/app/m.sage'

export const jobsModel = (...clausesOfStep: string[]) =>
  modelOf(
    classOf(
      'Jobs',
      method('run', 'invokes self.step()'),
      method('audit', 'invokes crate::m::Db::load()'),
      method('step', ...clausesOfStep),
    ),
    classOf('Db', method('load')),
  )

/** `step` calls whatever it is given, so no check of the text can tell what it reaches. */
export const JOBS = {
  ...jobsModel(),
  'package.json': '{ "name": "app", "type": "module" }',
  'src/jobs.ts': `/** @sage crate */
/** @sage crate::m */
const pause = (turn: number) =>
  turn % 3 ? new Promise((done) => setTimeout(done, (turn * 7) % 11)) : Promise.resolve()

/** @sage crate::m::Db */
export class Db {
  /** @sage crate::m::Db::load */
  async load(fails = false) {
    if (fails) throw new Error('no database')
    await pause(1)
  }
}

/** @sage crate::m::Jobs */
export class Jobs {
  /** @sage crate::m::Jobs::run */
  async run(turn: number, extra?: () => unknown) {
    await pause(turn)
    return pause(turn + 1).then(() => this.step(turn, extra))
  }

  /** @sage crate::m::Jobs::audit */
  async audit(turn: number, db: Db) {
    await pause(turn)
    await db.load()
  }

  /** @sage crate::m::Jobs::step */
  async step(turn: number, extra?: () => unknown) {
    await pause(turn + 2)
    await extra?.()
  }
}
`,
  // Half of the tasks may call the database. Of the others, one does.
  'src/tasks.ts': `import { observe } from 'unplugin-sage/runtime'
import { Db, Jobs } from './jobs.ts'

export function runTasks() {
  const db = new Db()
  return observe({ roots: ['app::m::Jobs::run', 'app::m::Jobs::audit'] }, () =>
    Promise.all(
      Array.from({ length: 200 }, async (_, turn) => {
        await new Promise((done) => setTimeout(done, turn % 5))
        if (turn % 2 === 0) return new Jobs().audit(turn, db)
        return new Jobs().run(turn, turn === 137 ? () => db.load() : undefined)
      }),
    ),
  )
}
`,
}

export const BAD_PATH = ['Jobs::run', 'Jobs::step', 'Db::load'].map(id)

export const ONE_VIOLATION = { violations: [{ code: 'calls.declared', path: BAD_PATH }], gaps: [] }
