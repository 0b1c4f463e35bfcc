import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { Project, type ProjectOptions } from '../../packages/core/src/project/index.ts'
import { listGraph } from '../../packages/core/src/graph/index.ts'
import type { CodeGraph } from '../../packages/core/src/source/index.ts'
import { judgeGraph, readCases } from '../conformance/run-cases.mjs'
import { createFolder, type Files } from './project.ts'

/** A project that is opened for its graph alone. */
export function openIndex(root: string, options: Partial<ProjectOptions> = {}) {
  const project = new Project({ cwd: root, purposes: ['graph'], ...options })
  const update = async (paths?: string[]) => (await project.update(paths)).graph!
  return { update, refresh: () => update() }
}

/** The graph of a real folder with these files. Call it inside a test. */
export function graphOf(files: Files, options: Partial<ProjectOptions> = {}) {
  return openIndex(createFolder(files), { cache: false, ...options }).refresh()
}

/** What `sage graph --format json` prints for a graph. */
export function listed(graph: CodeGraph) {
  const { symbols, imports, calls, reads, typeUses, unparsed } = listGraph(graph)
  return {
    symbols: [...symbols],
    imports: [...imports],
    calls: [...calls],
    reads: [...reads],
    typeUses: [...typeUses],
    unparsed: [...unparsed],
  }
}

/** Registers a test for each case of a `.cases` file. */
export function testGraphCases(path: string | URL) {
  const cases = readCases(path instanceof URL ? fileURLToPath(path) : path)
  test.for(cases.map((each) => [each.name, each] as const))('%s', async ([, testCase]) => {
    const listing = listed(await graphOf(testCase.files))
    const faults = judgeGraph(testCase, listing)

    expect(testCase.markers.map(({ kind }) => kind)).toContain('->')
    expect(faults, JSON.stringify({ unparsed: listing.unparsed })).toEqual([])
  })
}
