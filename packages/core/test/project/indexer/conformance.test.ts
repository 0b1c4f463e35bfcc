import { testGraphCases } from '../../../../../test/support/graph-cases.ts'

testGraphCases(new URL('../../../../../test/conformance/graph.cases', import.meta.url))
