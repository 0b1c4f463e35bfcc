import { testGraphCases } from '../../../../../test/support/graph-cases.ts'

testGraphCases(new URL('./names.cases', import.meta.url))
testGraphCases(new URL('./methods.cases', import.meta.url))
testGraphCases(new URL('./modules.cases', import.meta.url))
