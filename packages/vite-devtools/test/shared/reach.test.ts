import { findOperation, idsAlong, indexPermissions } from '@unplugin-sage/core/model'
import { reachable } from '@unplugin-sage/core/util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { callDiagram } from '../../src/shared/diagram/calls.ts'
import { findReach, listReach } from '../../src/shared/reach.ts'
import { modelOf } from '../support.ts'

const COUNT = 7
const index = fc.nat(COUNT - 1)

/** Classes with one method each: a family's root, an override, or an heir that declares nothing. */
const designs = fc.array(
  fc.record({
    base: fc.option(index, { freq: 2 }),
    overrides: fc.boolean(),
    invokes: fc.array(index, { maxLength: 1 }),
    forbids: fc.array(index, { maxLength: 1 }),
  }),
  { minLength: COUNT, maxLength: COUNT },
)

type Design = typeof designs extends fc.Arbitrary<infer Value> ? Value : never

function resolve(design: Design) {
  const classes = design.map(({ base, overrides, invokes, forbids }, at) => {
    const run = method(
      'run',
      ...invokes.map((target) => `invokes crate::m::C${target}::run()`),
      ...forbids.map((target) => `forbid transitive crate::m::C${target}::run`),
    )
    if (base === null || base >= at) return classOf(`C${at}`, run)
    return classOf(`C${at} extends crate::m::C${base}`, overrides ? `override ${run}` : '')
  })
  return modelOf(crateOf('app', { m: classes.join('') }))
}

test('the callers of an operation are the clauses whose targets hold it', () => {
  fc.assert(
    fc.property(designs, (design) => {
      const { model } = resolve(design)
      const clauses = model.operations.flatMap(({ invokes }) => invokes)
      for (const operation of model.operations) {
        const expected = clauses.filter(({ targets }) => targets.ids.includes(operation.id))
        const found = indexPermissions(model).covering(operation)
        expect(found.map((one) => clauses.indexOf(one)).sort()).toEqual(
          expected.map((one) => clauses.indexOf(one)),
        )
      }
    }),
    campaign(100),
  )
})

test('a call would break just the prohibitions that the checker reports once it is added', () => {
  let broken = 0
  fc.assert(
    fc.property(designs, index, index, (design, caller, callee) => {
      const { model, diagnostics } = resolve(design)
      const [from, to] = [caller, callee].map((at) => findOperation(model, `app::m::C${at}::run`))
      if (!from || !to || diagnostics.length > 0) return
      const { path, forbiddenBy, wouldBreak } = findReach(model, from, to)
      if (path) return

      const invokes = [...design[caller].invokes, callee]
      const after = resolve(design.with(caller, { ...design[caller], invokes }))
      expect(forbiddenBy.length + wouldBreak.length).toBe(after.diagnostics.length)
      broken += after.diagnostics.length
    }),
    campaign(1500),
  )
  expect(broken).toBeGreaterThan(0)
})

test('Reach, its lists and the diagram of calls agree, with abstract methods too', () => {
  let dispatched = 0
  fc.assert(
    fc.property(designs, (design) => {
      const classes = design.map(({ base, overrides, invokes, forbids }, at) => {
        const isRoot = base === null || base >= at
        const run =
          isRoot && forbids.length > 0
            ? 'fn run() -> u32 { """Runs.""" abstract; }'
            : method('run', ...invokes.map((target) => `invokes crate::m::C${target}::run()`))
        const head = isRoot ? `C${at}` : `C${at} extends crate::m::C${base}`
        const inherited = overrides ? `override ${run}` : ''
        return `abstract ${classOf(head, isRoot ? run : inherited)}`
      })
      const { model, diagnostics } = modelOf(crateOf('app', { m: classes.join('') }))
      expect(diagnostics).toEqual([])

      for (const from of model.operations) {
        const { nodes, edges } = callDiagram(model, from, {
          depth: 99,
          direction: 'callees',
          limit: 99,
        })
        const next = (at: number) => edges.filter((edge) => edge.from === at).map(({ to }) => to)
        const drawn = new Set([...reachable(next(0), next)].map((at) => nodes[at].unit))
        const listed = listReach(model, from, 'callees')

        for (const to of model.operations) {
          const { path, dispatch } = findReach(model, from, to)
          const start = dispatch ? from : path?.[0].clause.declaredBy
          const isYes = start === from && (path?.at(-1)?.callee ?? to) === to
          const answers = [drawn.has(to), listed.has(to), listReach(model, to, 'callers').has(from)]
          expect(answers).toEqual([isYes, isYes, isYes])
          if (dispatch) dispatched++
        }
      }
    }),
    campaign(100),
  )
  expect(dispatched).toBeGreaterThan(0)
})

test('a path between the two themselves wins over a shorter one from an override', () => {
  const { model } = modelOf(
    crateOf('app', {
      m: [
        classOf(
          'Base',
          method('run', 'invokes self.help()'),
          method('help', 'invokes crate::m::Db::load()'),
        ),
        classOf(
          'Fast extends crate::m::Base',
          `override ${method('run', 'invokes crate::m::Db::load()', 'invokes crate::m::Db::save()')}`,
        ),
        classOf('Db', method('load'), method('save')),
      ].join(''),
    }),
  )
  const pathTo = (name: string) => {
    const [from, to] = ['Base::run', name].map((id) => findOperation(model, `app::m::${id}`)!)
    return idsAlong(findReach(model, from, to).path!).map((id) => id.slice('app::m::'.length))
  }

  expect(pathTo('Db::load')).toEqual(['Base::run', 'Base::help', 'Db::load'])
  expect(pathTo('Db::save')).toEqual(['Fast::run', 'Db::save'])
})
