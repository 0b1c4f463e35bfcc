import { crateOutside } from '../diagnostics/messages/correspondence.ts'
import type { Model } from '../model/index.ts'
import { type CodeGraph, isTestFile } from '../source/index.ts'
import { crateNameOf, type CrateOf } from './crates.ts'
import { type Finding, gapAt, placeIn } from './finding.ts'

const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]*/

/**
 * A package that borrows its workspace's model sees only its own source. Its calls into the other
 * crates would pass as third-party code, so the first import of each is a gap.
 */
export function findOutsideCrates(model: Model, graph: CodeGraph, crateOf: CrateOf): Finding[] {
  if (![...model.sources.keys()].some((file) => file.startsWith('../'))) return []

  const outside = new Set(model.crates.keys())
  for (const file of graph.files.keys()) outside.delete(crateOf(file)?.name ?? '')

  const findings: Finding[] = []
  for (const [file, { facts }] of graph.files) {
    for (const site of isTestFile(file) ? [] : facts.imports) {
      const crate = crateNameOf(PACKAGE_NAME.exec(site.name)![0])
      if (site.typeOnly || !outside.delete(crate)) continue
      const diagnostic = gapAt(placeIn(file, site), crateOutside(site.name, crate))
      findings.push({ diagnostic, subject: crate })
    }
  }
  return findings
}
