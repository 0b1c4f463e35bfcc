import { Project } from '../../packages/core/src/project/index.ts'
import { createFolder, type Files } from './project.ts'

export const RULES = 'architecture/cart.md'
export const CODE = 'src/cart.ts'
export const TEST = 'src/cart.test.ts'

export const TOTAL = `// {anchor}\`cart.total\`
export function total(prices: number[]) {
  return prices.reduce((sum, price) => sum + price, 0)
}
`
export const COUNT = `export function count(prices: number[]) {
  return prices.length
}
`

export const MODEL = { 'architecture/app/crate.sage': 'crate app { """An app.""" }' }

/** One rule, with an implementation and a test. */
export const TRACED = {
  ...MODEL,
  [RULES]: '# Cart\n\n{anchor}`total`\nThe total is the sum of the prices.\n',
  [CODE]: `${TOTAL}\n${COUNT}`,
  [TEST]:
    "// @sage test cart.total\ntest('adds up', () => {\n  expect(total([1, 2])).toBe(3)\n})\n",
}

export async function checkFiles(files: Files) {
  const snapshot = await new Project({ cwd: createFolder(files) }).current()
  const faults = snapshot.diagnostics.map(
    ({ code, file, line, column }) => `${code} ${file}:${line}:${column}`,
  )
  return { snapshot, faults, result: snapshot.results.evidence, rules: snapshot.evidence!.rules }
}
