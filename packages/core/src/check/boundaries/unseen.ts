/** The gaps for what could not be read or resolved, and may hide a breach. */
import { type Finding, placeIn } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/boundaries.ts'
import { importsIn, type ModuleImport, reexportsBehind } from '../../graph/index.ts'
import { firstTime, reachable } from '../../util/index.ts'
import { findProjectFaults, findUnparsedFiles } from '../unparsed.ts'
import type { Clause, Scene } from './clause.ts'

/** A clause, with the files that are held to it. */
export interface HeldFiles {
  readonly clause: Clause
  readonly files: ReadonlySet<string>
}

/** An import such as `./logo.svg` or `./a.css?inline` holds no code. */
const ASSET = /\.(?![cm]?[jt]sx?(?:\?|$)|vue|svelte)[a-z\d]{2,5}(?:\?.*)?$/
/** A file that does not parse may hold any of these. */
const CODE_WORDS = ['fn', 'class', 'extends', 'decorated', 'rendering']

export function findUnseen({ sets, exceptions }: Scene, all: readonly HeldFiles[]): Finding[] {
  const { graph } = sets.universe
  const clauses = all.filter(({ clause }) => clause.node.kind !== 'belongs')
  const held = new Set(clauses.flatMap(({ files }) => [...files]))
  const needed = new Set(held)
  const isNew = firstTime()

  const unresolved = clauses.flatMap(({ clause, files }) => {
    const { name } = clause.boundary
    const imports = importsFollowedBy(clause, files)
    for (const { link } of imports) for (const target of link.targets) needed.add(target)

    return imports
      .filter(
        ({ link, site }) =>
          link.status === 'unresolved' && (site.computed || !ASSET.test(site.name)),
      )
      .filter(
        ({ file, site }) =>
          !exceptions.use(name, [{ from: file, site, verb: 'imports' }]) && isNew(site),
      )
      .map(({ file, site }) =>
        clause.breach(
          placeIn(file, site),
          (site.computed ? messages.computedImport : messages.unresolvedImport)(name, site.name),
          site.name,
          {
            severity: 'gap',
          },
        ),
      )
  })

  const namesCode = clauses.some(({ clause }) =>
    CODE_WORDS.some((word) => clause.sets[0].words.has(word)),
  )
  const files = [...graph.files].filter(
    ([file]) => needed.has(file) || (namesCode && !sets.isTest(file)),
  )
  return [
    ...findUnparsedFiles({ ...graph, files: new Map(files) }, () => true),
    ...findProjectFaults(graph, [...held]),
    ...unresolved,
  ]
}

function importsFollowedBy({ node, scene }: Clause, held: ReadonlySet<string>): ModuleImport[] {
  const { graph } = scene.sets.universe
  const { kind, verb = 'imports', ignoresTypes } = node
  // A call may go by a type that an erased import brings.
  const countsTypes = !ignoresTypes && kind !== 'acyclic' && verb !== 'loads'
  const counts = ({ isErased }: ModuleImport): boolean => countsTypes || !isErased
  const importsOf = (file: string): ModuleImport[] => importsIn(graph, file).filter(counts)

  if (verb === 'loads' || verb === 'reaches' || kind === 'layers') {
    const files = reachable(held, (file) => importsOf(file).flatMap(({ link }) => link.targets))
    return [...files].flatMap(importsOf)
  }
  return [...held]
    .flatMap(importsOf)
    .flatMap((one) => [one, ...reexportsBehind(graph, one).filter(counts)])
}
