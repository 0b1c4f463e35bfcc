import { expect, test } from 'vitest'
import { createFolder } from './support/project.ts'
import { expectLinear, runCounting } from './support/steps.ts'

const stepsOf = (statement: string) => async (size: number) => {
  const root = createFolder({
    'main.mjs': `const list = Array.from({ length: ${size} }, (_, at) => at)
      const set = new Set(list), map = new Map(list.entries()), record = { ...list }
      for (const item of list) { ${statement} }`,
  })
  const { steps, stderr } = await runCounting(root, 'main.mjs')
  expect(stderr).toBe('')
  return steps
}

test('linear work passes', () => expectLinear(50, stepsOf('set.has(item)')))

test.for([
  'for (let at = 0; at < item; at++) set.has(at)',
  'list.includes(item)',
  '[...list]',
  'new Set(set)',
  'new Map(map)',
  'Object.values(record)',
  'JSON.stringify(list)',
])('quadratic work is seen in %s', (statement) =>
  expect(expectLinear(50, stepsOf(statement))).rejects.toThrow('to be less than'),
)
