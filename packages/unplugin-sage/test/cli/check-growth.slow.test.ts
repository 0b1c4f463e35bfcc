import { expect, test } from 'vitest'
import { createFolder } from '../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../test/support/steps.ts'

const repeat = (length: number, line: (at: number) => string) =>
  Array.from({ length }, (_, at) => line(at)).join('\n')
const fn = (name: string, clauses = '') => `fn ${name}() -> () { """""" envelope { ${clauses} } }`

/** Each of many overrides calls them all. The first also calls what `View::draw` forbids. */
function overrides(size: number, clause: string, forbid: string) {
  const body = (at: number) => (at === 0 ? `${clause} invokes crate::Db::load();` : clause)
  return createFolder({
    'sage.config.json': '{ "rules": { "correspondence.missing": "off" } }',
    'architecture/app/crate.sage': `crate app { """""" }
      class Db { """""" ${fn('load')} }
      class View { """""" ${fn('draw', `invokes crate::Page::show(); ${forbid}`)} }
      class Page { """""" ${fn('show')} }
      abstract class B { """""" fn run() -> () { """""" abstract; } }
      ${repeat(size, (at) => `class C${at} extends crate::B { """""" override ${fn('run', body(at))} }`)}`,
    'a.ts': `/** @sage crate::Db::load */ function load() {}
      /** @sage crate::View::draw */ function draw() { show() }
      /** @sage crate::Page::show */ function show(b?: B) { b.run() }
      abstract class B { /** @sage crate::B::run */ abstract run(): void }
      class Unlisted extends B { run() { load() } }
      ${repeat(size, (at) => `class C${at} extends B { /** @sage crate::C${at}::run */ run(b?: B) { b.run(); ${at === 0 ? 'load()' : ''} } }`)}`,
  })
}

const FORBID = 'forbid transitive crate::Db::load;'

test.for([
  ['undeclared, with no prohibition', '', '', (size: number) => size + 1],
  ['undeclared, and each a breach', '', FORBID, (size: number) => 2 * size + 2],
  ['declared, with a prohibition', 'invokes crate::B::run();', FORBID, () => 2],
] as const)(
  'checking calls of many overrides is linear: %s',
  async ([, clause, forbid, errors]) => {
    await expectLinear(100, async (size) => {
      const { stdout, steps } = await sageCounting(
        overrides(size, clause, forbid),
        'check',
        '--format',
        'json',
      )
      const { diagnostics } = JSON.parse(stdout) as { diagnostics: { severity: string }[] }
      expect(diagnostics.filter(({ severity }) => severity === 'error')).toHaveLength(errors(size))
      return steps
    })
  },
)
