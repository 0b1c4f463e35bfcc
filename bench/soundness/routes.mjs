// The tests' routes for TypeScript. Those tests run each, to prove that it is named rightly.
import { fileURLToPath } from 'node:url'
import { readCases } from '../../test/conformance/run-cases.mjs'
import { inScratchFolder, report, writeFiles } from '../measure.mjs'
import { countsOf, verdictOf } from './verdict.mjs'

const CASES = new URL('../../packages/core/test/source/typescript/routes.cases', import.meta.url)

export async function routes({ list = false } = {}) {
  const judged = []
  for (const { name, files } of readCases(fileURLToPath(CASES))) {
    const verdict = await inScratchFolder((root) => {
      writeFiles(root, Object.entries(files))
      return verdictOf(root)
    })
    const isReal = !name.includes('harmless')
    if (list && verdict !== (isReal ? 'error' : 'silent')) console.log(`  ${verdict}: ${name}`)
    judged.push({ isReal, verdict })
  }

  const real = countsOf(judged.filter(({ isReal }) => isReal))
  const harmless = countsOf(judged.filter(({ isReal }) => !isReal))
  console.table({ real, harmless })
  report('Real routes that pass in silence', real.silent, { atMost: 0 })
  report('% of real routes that are errors', (100 * real.error) / real.all, { atLeast: 70 })
  report('Harmless routes that are errors', harmless.error, { atMost: 0 })
  report('% of harmless routes that are gaps', (100 * harmless.gap) / harmless.all, { atMost: 25 })
}
