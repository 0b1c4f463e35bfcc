import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import type { Diagnostic } from '../../src/diagnostics/index.ts'
import { contractsOf, type Resolution } from '../../src/model/index.ts'
import { type Class, filesOf, randomModels } from './random-models.ts'
import { reference } from './reference.ts'
import { resolveFiles } from './support.ts'

const isBrokenProhibition = ({ code }: Diagnostic) => code === 'model.forbidden_paths'

const classAt = ({ model }: Resolution, { file, line }: Diagnostic) =>
  /C\d+/.exec(model.sources.get(file!)!.line(line!)!)![0]

function expectProhibitions(resolution: Resolution, expected: ReturnType<typeof reference>) {
  const found = resolution.diagnostics.filter(isBrokenProhibition)
  expect(found.map((one) => `${classAt(resolution, one)} ${one.path!.length - 1}`).sort()).toEqual(
    expected.broken.map(({ owner, steps }) => `${owner} ${steps}`).sort(),
  )

  for (const diagnostic of found) {
    const path = diagnostic.path!
    const clauses = expected.broken.filter(({ owner }) => owner === classAt(resolution, diagnostic))
    expect(
      clauses.some((one) => one.sources.includes(path[0]) && one.targets.includes(path.at(-1)!)),
    ).toBe(true)
    expect(path.slice(1).every((id, at) => expected.callees.get(path[at])!.includes(id))).toBe(true)
  }
}

test('contracts and broken prohibitions agree with a naive reference', () => {
  const verdicts = new Set<boolean>()
  fc.assert(
    fc.property(randomModels(0), (classes) => {
      const expected = reference(classes)
      const resolution = resolveFiles(filesOf(classes))
      verdicts.add(resolution.diagnostics.length === 0)

      expect(resolution.diagnostics.every(isBrokenProhibition)).toBe(true)
      expect({ ...contractsOf(resolution.model) }).toEqual(expected.contracts())
      expectProhibitions(resolution, expected)
    }),
    campaign(100),
  )
  expect(verdicts.size, 'some models are valid, and some not').toBe(2)
})

test('the faults of invalid models agree with a naive reference', () => {
  const codes = new Set<string>()
  fc.assert(
    fc.property(randomModels(6), (classes) => {
      const expected = reference(classes)
      const resolution = resolveFiles(filesOf(classes))
      const others = resolution.diagnostics.filter((one) => !isBrokenProhibition(one))
      for (const { code } of others) codes.add(code)

      expect(others.map((one) => `${classAt(resolution, one)} ${one.code}`).sort()).toEqual(
        expected.faults.toSorted(),
      )
      expectProhibitions(resolution, expected)
    }),
    campaign(100),
  )
  expect(codes.size, 'each rule that the reference knows was broken').toBe(9)
})

/** Faults that the reference leaves out: cycles, mixed inheritance, and names used twice. */
const tangles = fc.array(fc.tuple(fc.boolean(), fc.nat(), fc.nat()), { maxLength: 2 })

function tangle(classes: Class[], [isBase, from, to]: [boolean, number, number]) {
  const [one, other] = [from, to].map((at) => classes[at % classes.length])
  if (isBase) one.base = other
  else Object.assign(one, { name: other.name, crate: other.crate, module: other.module })
}

const shuffleBy =
  (keys: Iterator<number>) =>
  <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, key: keys.next().value as number }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item)

test.for([
  ['no fault, path or contract of a model', 0, fc.constant([])],
  ['no fault or path of an invalid model', 6, fc.constant([])],
  ['no code of a model with cycles and repeated names', 6, tangles],
] as const)('the order of files, declarations and members changes %s', ([, slips, knots]) => {
  const keys = fc.infiniteStream(fc.noBias(fc.nat()))

  fc.assert(
    fc.property(randomModels(slips), knots, keys, (classes, changes, order) => {
      for (const change of changes) tangle(classes, change)

      function outcome(files: Record<string, string>) {
        const resolution = resolveFiles(files)
        const { model, diagnostics } = resolution
        // Which of two namesakes is "the second" has to depend on their order.
        if (changes.length > 0) return diagnostics.map(({ code }) => code).sort()

        const faults = diagnostics.map((one) =>
          [classAt(resolution, one), one.code, one.path].join(),
        )
        return [faults.sort(), JSON.stringify(contractsOf(model))]
      }

      expect(outcome(filesOf(classes, shuffleBy(order)))).toEqual(outcome(filesOf(classes)))
    }),
    campaign(50),
  )
})
