import { testCheckCases } from '../../../../test/support/check-cases.ts'

testCheckCases(new URL('../../../../test/conformance/code.cases', import.meta.url))
testCheckCases(new URL('../../../../test/conformance/rust.cases', import.meta.url))
testCheckCases(new URL('../../../../test/conformance/boundaries.cases', import.meta.url))
testCheckCases(new URL('../../../../test/conformance/projects.cases', import.meta.url))
testCheckCases(new URL('boundaries.cases', import.meta.url))
testCheckCases(new URL('flow.cases', import.meta.url))
testCheckCases(new URL('calls.cases', import.meta.url))
testCheckCases(new URL('boundaries-python.cases', import.meta.url))
testCheckCases(new URL('boundaries-rust.cases', import.meta.url))
testCheckCases(new URL('imports.cases', import.meta.url))
testCheckCases(new URL('rust-unread.cases', import.meta.url))
testCheckCases(new URL('components.cases', import.meta.url))
