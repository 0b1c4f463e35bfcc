import { expect, test } from 'vitest'
import { abridge } from '../../src/report/text.ts'

test('no number of gaps hides an error', () => {
  const gap = { code: 'calls.declared', severity: 'gap', message: 'Perhaps.' } as const
  const error = { ...gap, severity: 'error' } as const
  const gaps = Array.from({ length: 1510 }, () => gap)

  expect(abridge([...gaps, error]).slice(10)).toEqual([
    expect.stringContaining('1,500 more gaps'),
    error,
  ])
})
