import { describe } from 'vitest'
import { testGraphCases } from '../../../../../test/support/graph-cases.ts'

describe.for(['scopes', 'receivers', 'inheritance', 'imports'])('%s', (name) => {
  testGraphCases(new URL(`./${name}.cases`, import.meta.url))
})
