import { expect, test } from 'vitest'
import { classOf, method } from '../../../../test/support/models.ts'
import { resolveRoot } from './support.ts'

test('a prohibition of a whole class lists the methods to name instead', () => {
  const { diagnostics } = resolveRoot(
    classOf('Db', method('load'), method('save')) +
      classOf('View', method('draw', 'forbid transitive crate::Db')),
  )

  expect(diagnostics).toMatchObject([
    { help: expect.stringContaining('as in `crate::Db::load`; it has `load` and `save`') },
  ])
})
