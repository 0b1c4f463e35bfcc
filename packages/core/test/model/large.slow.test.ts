import { expect, test } from 'vitest'
import { classOf, method } from '../../../../test/support/models.ts'
import { resolveRoot } from './support.ts'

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

test('large families take no quadratic time, so this ends', () => {
  const overriding = (name: string, ...clauses: string[]) => `override ${method(name, ...clauses)}`
  const link = (at: number) =>
    classOf(
      `A${at + 1} extends crate::A${at}`,
      overriding('f', 'forbid transitive self.g'),
      overriding('g'),
    )
  const abstract = times(20_000, (at) => `fn f${at}() -> u32 { """""" abstract; }`)
  const { diagnostics } = resolveRoot(
    classOf('A0', method('f'), method('g')) +
      times(20_000, link) +
      `abstract ${classOf('B', abstract)}` +
      times(20_000, (at) => classOf(`C${at} extends crate::B`)),
  )

  expect(diagnostics).toHaveLength(20_000)
  expect(diagnostics[0].message).toContain('`f4` and 19995 more')
})
