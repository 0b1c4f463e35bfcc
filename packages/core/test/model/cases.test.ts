import { testCheckCases } from '../../../../test/support/check-cases.ts'

testCheckCases(new URL('../../../../test/conformance/syntax.cases', import.meta.url))
testCheckCases(new URL('../../../../test/conformance/model.cases', import.meta.url))
testCheckCases(new URL('follow-on.cases', import.meta.url))
testCheckCases(new URL('corners.cases', import.meta.url))
