import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { Project } from '../../packages/core/src/project/index.ts'
import { judgeDiagnostics, readCases } from '../conformance/run-cases.mjs'
import { createFolder } from './project.ts'

/** Registers a test for each case of a `.cases` file that `sage check` answers. */
export function testCheckCases(url: URL) {
  const cases = readCases(fileURLToPath(url))
  test.for(cases.map((each) => [each.name, each] as const))('%s', async ([, testCase]) => {
    const snapshot = await new Project({ cwd: createFolder(testCase.files) }).current()
    const { diagnostics, failures } = snapshot
    const distinct = new Set(diagnostics.map((one) => JSON.stringify(one)))

    expect(judgeDiagnostics(testCase, snapshot, Number(failures.length > 0))).toEqual([])
    expect(distinct.size, 'each fault is reported once').toBe(diagnostics.length)
  })
}
