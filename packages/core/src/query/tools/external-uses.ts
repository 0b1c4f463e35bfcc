import {
  fileOf,
  globalMatcher,
  type Item,
  nameOf,
  packageMatcher,
  type Step,
} from '../../check/index.ts'
import { compareText, plural, UsageError } from '../../diagnostics/index.ts'
import { definitionIn, definitionsAround } from '../../graph/index.ts'
import { EFFECTS } from '../../model/index.ts'
import { type CodeGraph, type ImportSite, NO_SYMBOL } from '../../source/index.ts'
import { firstTime, groupBy, isWithin } from '../../util/index.ts'
import type { QueryContext } from '../context.ts'
import { type Counted, counted, describeSite, type SiteInfo } from '../describe.ts'
import { allSteps, effectsOfItem, externalNames, findEffect } from '../lookup/externals.ts'
import { findScope } from '../lookup/files.ts'
import { nearestNames, suggest } from '../lookup/nearest.ts'
import { indent, section } from './format.ts'
import { choice, optional, text } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

const KINDS = ['effect', 'package', 'global'] as const
type Kind = (typeof KINDS)[number]

interface ExternalUseInfo extends SiteInfo {
  tag: 'import' | 'type import' | 'call' | 'construct' | 'reference' | 'read'
  /** Such as `axios.create.get`. */
  target: string
  status: 'resolved' | 'ambiguous'
  /** For an import: the barrel that the name comes through. */
  through?: string
}

export const findExternalUsesTool = defineTool({
  name: 'find_external_uses',
  summary: 'The imports, calls and reads of a package, a global or an effect.',
  details: `It counts sites, and follows a value to its origin, as \`api.get()\` to axios. The effects are ${EFFECTS.join(', ')}. It cannot see a use through a stored callback or a computed name, or what a package does inside.`,
  parameters: {
    name: text(
      'Such as `axios`, `@aws-sdk/*`, `node:fs`, `localStorage`, `Date.now` or `network`.',
    ),
    kind: optional(
      choice('By default, an effect if there is one of this name, or else both others.', KINDS),
    ),
    path: optional(text('Only uses in this file or folder.')),
    limit,
  },
  answer(context, { name, kind, path, limit }) {
    const { graph } = context
    const scope = findScope(context, path).path
    const usual: Kind[] = EFFECTS.some((one) => one === name) ? ['effect'] : ['package', 'global']
    const kinds = kind ? [kind] : usual
    const found = kinds
      .map((kind) => ({ kind, steps: stepsTo(graph, kind, name) }))
      .filter(({ steps }) => steps.length > 0)
    const nearest =
      found.length === 0 && kinds[0] !== 'effect'
        ? nearestNames(name, [...externalNames(graph), ...EFFECTS])
        : []
    if (nearest.length > 0 && !kind) {
      throw new UsageError(`the code uses no package or global \`${name}\``, suggest(nearest, ''))
    }

    const isNew = firstTime<Step>(({ links }) => links[0].site)
    const uses = found
      .flatMap(({ steps }) => steps)
      .filter((step) => isWithin(fileOf(step.links[0].from)!, scope) && isNew(step))
      .map((step) => ({
        step,
        file: fileOf(step.links[0].from)!,
        ...step.links[0].site,
        status: statusOf(step),
      }))
      .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column)
    return {
      name,
      kinds: found.length > 0 ? found.map((one) => one.kind) : kinds,
      files: new Set(uses.map(({ file }) => file)).size,
      uses: counted(uses, limit, ({ step }) =>
        describeStep(context, step),
      ) as Counted<ExternalUseInfo>,
    }
  },
  render: ({ name, kinds, files, uses }) =>
    section(
      `uses of the ${kinds.join(' or ')} ${name}${files > 0 ? `, in ${plural(files, 'file')}` : ''}`,
      uses,
      (items) =>
        [...groupBy(items, ({ file }) => file)].flatMap(([file, inFile]) => [
          file,
          ...indent(inFile.map(useLine)),
        ]),
    ),
})

function stepsTo(graph: CodeGraph, kind: Kind, name: string): Step[] {
  const matches = matcherOf(graph, kind, name)
  // A package of the workspace does not use itself.
  return allSteps(graph).filter(({ to, links }) => matches(to as Item) && !matches(links[0].from))
}

function matcherOf(graph: CodeGraph, kind: Kind, name: string): (item: Item) => unknown {
  if (kind === 'global') return globalMatcher(name)
  if (kind === 'package') return packageMatcher(name, graph)
  const effect = findEffect(name)
  return (item) => effectsOfItem(item).includes(effect)
}

const statusOf = ({ doubt }: Step): ExternalUseInfo['status'] => (doubt ? 'ambiguous' : 'resolved')

const TAGS: Record<string, ExternalUseInfo['tag']> = {
  calls: 'call',
  constructs: 'construct',
  'hands on': 'reference',
  uses: 'read',
}

function describeStep(context: QueryContext, step: Step): ExternalUseInfo {
  const [{ from, site, verb }, barrel] = step.links
  const { facts } = context.graph.files.get(fileOf(from)!)!
  const { dynamic, typeOnly } = site as ImportSite
  const holder =
    typeof from === 'string'
      ? (dynamic && definitionsAround(facts, site.line)[0]) || definitionIn(facts, NO_SYMBOL)
      : from
  return {
    ...describeSite(context, { site, from: holder }),
    tag: TAGS[verb] ?? (typeOnly ? 'type import' : 'import'),
    target: typeof step.to === 'string' ? context.showPath(step.to) : nameOf(step.to as Item),
    status: statusOf(step),
    through: barrel && context.showPath(fileOf(barrel.from)!),
  }
}

function useLine({ line, from, tag, target, status, through, code }: ExternalUseInfo): string {
  const isImport = tag.endsWith('import')
  const tags = [
    ...(isImport ? [] : [tag === 'call' ? target : `${tag} ${target}`]),
    ...(through ? [`through ${through}`] : []),
    ...(status === 'ambiguous' ? ['ambiguous'] : []),
  ]
  return `${line} ${isImport ? tag : `in ${from.name}`}${tags.length > 0 ? ` [${tags.join('; ')}]` : ''}: ${code}`
}
