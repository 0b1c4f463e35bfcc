import fc from 'fast-check'
import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { contractsOf } from '../../src/model/index.ts'
import { resolveFiles, resolveRoot } from './support.ts'

const NAMES = ['f', 'g', 'h']

/** A class and one of its methods, by numbers that are reduced to fit. */
type Pick = [number, number]
interface Sketch {
  base: number | null
  methods: ({ invokes: Pick[]; forbids: Pick[] } | null)[]
}

const picks = fc.array(fc.tuple(fc.nat(99), fc.nat(99)), { maxLength: 2 })
const sketches = fc.array(
  fc.record({
    base: fc.option(fc.nat(99), { freq: 2 }),
    methods: fc.tuple(
      ...NAMES.map(() => fc.option(fc.record({ invokes: picks, forbids: picks }), { freq: 3 })),
    ),
  }),
  { minLength: 1, maxLength: 40, size: 'max' },
)

/** The language's definitions, spelled out with no regard for speed. */
function reference(classes: Sketch[]) {
  const baseOf = (at: number) =>
    at > 0 && classes[at].base !== null ? classes[at].base % at : null
  const lineage = (at: number | null): number[] => (at === null ? [] : [at, ...lineage(baseOf(at))])
  const seen = (at: number | null, name: number) =>
    lineage(at).find((one) => classes[one].methods[name])
  const idOf = (at: number, name: number) => `app::m${at % 3}::C${at}::${NAMES[name]}`
  const fit = (list: Pick[]) =>
    list
      .map(([at, name]): Pick => [at % classes.length, name % NAMES.length])
      .filter(([at, name]) => seen(at, name) !== undefined)

  function targets([at, name]: Pick) {
    const family = [...classes.keys()].filter((one) => lineage(one).includes(at))
    return [...new Set(family.map((one) => idOf(seen(one, name)!, name)))].sort()
  }

  const operations = classes.flatMap(({ methods }, at) =>
    methods.flatMap((sketch, name) => {
      if (!sketch) return []
      const [invokes, forbids] = [fit(sketch.invokes), fit(sketch.forbids)]
      return [{ id: idOf(at, name), at, name, invokes, forbids }]
    }),
  )
  const callees = new Map(operations.map(({ id, invokes }) => [id, invokes.flatMap(targets)]))

  function distance(sources: string[], goals: string[]) {
    let frontier = sources
    for (let steps = 1; steps <= operations.length; steps++) {
      frontier = [...new Set(frontier.flatMap((id) => callees.get(id)!))]
      if (frontier.some((id) => goals.includes(id))) return [steps]
    }
    return []
  }

  const pathOf = (at: number) => `crate::m${at % 3}::C${at}`
  const texts = classes.map((_, at) => {
    const members = operations
      .filter((one) => one.at === at)
      .map(({ name, invokes, forbids }) => {
        const clauses = [
          ...invokes.map(([to, what]) => `invokes ${pathOf(to)}::${NAMES[what]}()`),
          ...forbids.map(([to, what]) => `forbid transitive ${pathOf(to)}::${NAMES[what]}`),
        ]
        const marker = seen(baseOf(at), name) === undefined ? '' : 'override'
        return marker + method(NAMES[name], ...clauses)
      })
    const base = baseOf(at)
    return classOf(`C${at}${base === null ? '' : ` extends ${pathOf(base)}`}`, ...members)
  })

  const broken = operations.flatMap(({ at, name, forbids }) =>
    forbids.flatMap((pick) => distance(targets([at, name]), targets(pick))),
  )
  return { texts, callees, broken }
}

function filesOf(texts: string[], order: (list: string[]) => string[] = (list) => list) {
  const inModule = (module: number) => order(texts.filter((_, at) => at % 3 === module)).join('')
  return crateOf('app', { m0: inModule(0), m1: inModule(1), m2: inModule(2) })
}

test('targets, verdicts and path lengths agree with a naive reference on random models', () => {
  let brokenInAll = 0
  fc.assert(
    fc.property(sketches, (classes) => {
      const { texts, callees, broken } = reference(classes)
      const { model, diagnostics } = resolveFiles(filesOf(texts))
      brokenInAll += broken.length

      for (const { id, invokes } of Object.values(contractsOf(model))) {
        expect(invokes.flatMap(({ targets }) => targets)).toEqual(callees.get(id))
      }
      expect(diagnostics.map(({ path }) => path!.length - 1).sort()).toEqual(broken.toSorted())
      for (const { path } of diagnostics) {
        expect(path!.slice(1).every((id, at) => callees.get(path![at])!.includes(id))).toBe(true)
      }
    }),
    { seed: 7, numRuns: 150 },
  )
  expect(brokenInAll).toBeGreaterThan(100)
})

test('the order of files and declarations changes no verdict, path or contract', () => {
  function outcome(files: Record<string, string>) {
    const { model, diagnostics } = resolveFiles(files)
    return [diagnostics.map(({ path }) => path!.join()).sort(), JSON.stringify(contractsOf(model))]
  }

  fc.assert(
    fc.property(sketches, (classes) => {
      const { texts } = reference(classes)
      const reversed = Object.entries(filesOf(texts, (list) => list.toReversed())).toReversed()

      expect(outcome(Object.fromEntries(reversed))).toEqual(outcome(filesOf(texts)))
    }),
    { seed: 8, numRuns: 40 },
  )
})

const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('')

test('a very long chain of calls or of bases overflows no stack', () => {
  const calls = times(20_000, (at) =>
    classOf(`A${at + 1}`, method('f', `invokes crate::A${at}::f()`)),
  )
  const bases = times(20_000, (at) => classOf(`B${at + 1} extends crate::B${at}`))
  const { diagnostics } = resolveRoot(
    calls +
      bases +
      classOf('A0', method('f', 'invokes crate::B20000::f()')) +
      classOf('B0', method('f')) +
      classOf('Top', method('f', 'invokes crate::A20000::f()', 'forbid transitive crate::B0::f')),
  )

  expect(diagnostics.map(({ path }) => path!.length)).toEqual([20_003])
})

test('a flood of broken prohibitions reports each, and stops spelling out paths', () => {
  const link = (at: number) =>
    classOf(
      `A${at}`,
      method('f', `invokes crate::A${(at + 1) % 3000}::f()`, 'forbid transitive self.f'),
    )
  const { diagnostics } = resolveRoot(times(3000, link))

  expect(diagnostics).toHaveLength(3000)
  expect(diagnostics[0].path).toHaveLength(3001)
  expect(diagnostics.at(-1)).not.toHaveProperty('path')
})
