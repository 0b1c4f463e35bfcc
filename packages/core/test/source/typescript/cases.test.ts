import { testGraphCases } from '../../../../../test/support/graph-cases.ts'

for (const name of ['scopes', 'receivers', 'modules', 'libraries']) {
  testGraphCases(new URL(`${name}.cases`, import.meta.url))
}
