import { importsIn } from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached } from '@unplugin-sage/core/util'
import type { CallFault } from '../../shared/functions/call-map.ts'

interface Faults {
  ofCall(file: string, site: { line: number; column: number }): CallFault | undefined
  /** That of the import through which one file has the code of another. */
  ofImport(file: string, other: string): CallFault | undefined
}

/** The rules that calls and imports break, excused or not. A gap breaks none. */
export const faultsIn = cached(({ findings, excused, boundaries, graph }: Snapshot): Faults => {
  const byPlace = new Map<string, CallFault>()
  const files = new Set<string>()
  for (const { file, boundary, firstLine, lastLine } of boundaries?.exceptions ?? []) {
    files.add(file)
    for (let line = firstLine; line <= lastLine; line++) {
      byPlace.set(`${file}:${line}`, {
        rule: boundary,
        isBoundary: true,
        excusedBy: 'an exception',
      })
    }
  }
  const isExcused = new Set(excused)
  // Where one call breaks several rules, one that is not excused has the last word.
  for (const finding of [...excused, ...findings.filter((one) => !isExcused.has(one))]) {
    const { file, line, column, code, boundary, severity } = finding.diagnostic
    if (!file || severity === 'gap' || code === 'calls.unanchored') continue
    files.add(file)
    byPlace.set(`${file}:${line}:${column}`, {
      rule: boundary ?? code,
      isBoundary: boundary !== undefined,
      excusedBy: isExcused.has(finding) ? 'the baseline' : undefined,
    })
  }
  const ofCall: Faults['ofCall'] = (file, { line, column }) =>
    byPlace.get(`${file}:${line}:${column}`) ?? byPlace.get(`${file}:${line}`)

  const byImport = new Map<string, CallFault>()
  for (const file of files) {
    for (const { site, link } of graph?.files.has(file) ? importsIn(graph, file) : []) {
      const fault = ofCall(file, site)
      if (!fault) continue
      for (const other of [...link.targets, ...link.symbols.map((symbol) => symbol.file)]) {
        byImport.set(`${file}\n${other}`, { ...fault, isOfImport: true })
      }
    }
  }
  return { ofCall, ofImport: (file, other) => byImport.get(`${file}\n${other}`) }
})
