/** One clause while it is checked, and how its faults are worded. */
import { notes } from '../../diagnostics/messages/calls.ts'
import type { CallSite } from '../../source/index.ts'
import {
  type Diagnostic,
  errorAt,
  type Fault,
  type Finding,
  type Place,
  placeIn,
  type RelatedPlace,
} from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/boundaries.ts'
import { type Boundary, speaksOfCalls } from '../../model/index.ts'
import type { BoundaryClauseNode } from '../../syntax/index.ts'
import type { CallSteps } from './call-steps.ts'
import { isItem, type Link, type Step } from './chains.ts'
import type { Exceptions } from './exceptions.ts'
import { fileOf, isDefinition, type Item, nameOf, shownNameOf } from './items.ts'
import type { CodeSet, Sets } from './sets.ts'

const CODE_WORDS = ['fn', 'class', 'extends', 'decorated', 'rendering']

/** What all clauses share. */
export interface Scene {
  readonly sets: Sets
  readonly calls: CallSteps
  readonly exceptions: Exceptions
}

export class Clause {
  readonly scene: Scene
  readonly boundary: Boundary
  readonly node: BoundaryClauseNode
  readonly sets: readonly CodeSet[]
  /** Its first set picks code by name or kind, and not only by file. */
  readonly namesCode: boolean
  /** Its subjects are definitions, and not files. */
  readonly holdsCode: boolean
  readonly #namesTests: boolean

  constructor(scene: Scene, boundary: Boundary, node: BoundaryClauseNode) {
    this.scene = scene
    this.boundary = boundary
    this.node = node
    this.sets = node.sets.map(scene.sets.of)
    this.namesCode = CODE_WORDS.some((word) => this.sets[0].words.has(word))
    this.holdsCode = speaksOfCalls(node) || (node.kind === 'belongs' && this.namesCode)
    this.#namesTests = this.sets.some(({ words }) => words.has('tests'))
  }

  /** Tests are held to a clause only where it names them. */
  binds(item: Item): boolean {
    return this.#namesTests || !this.scene.sets.isTest(item)
  }

  /** The set at this position, as it is written. */
  textOf(position: number): string {
    return this.boundary.source.slice(this.node.sets[position]).replace(/\s+/g, ' ')
  }

  /** A fault of the clause itself. */
  invalid(fault: Fault): Finding {
    const { name, source } = this.boundary
    const diagnostic = { ...errorAt(source.place(this.node), fault), boundary: name }
    return { diagnostic, subject: source.file, target: name }
  }

  /** `target` tells it from other breaches in its file, while lines move. */
  breach(place: Place, fault: Fault, target: string, more: Partial<Diagnostic> = {}): Finding {
    const { name, source, node } = this.boundary
    const clause = { ...source.place(this.node), message: messages.notes.clause(name) }
    const related = [...(more.related ?? []), clause]
    const diagnostic = {
      ...errorAt(place, fault),
      boundary: name,
      reason: node.prose.text.trim(),
      ...more,
      related,
    }
    return { diagnostic, subject: place.file, target: `${name}: ${target}` }
  }

  /** `describe` says what the chain does, given its two ends and whether it is certain. */
  chainBreach(
    steps: readonly Step[],
    describe: (from: string, to: string, isCertain: boolean) => string,
  ): Finding {
    const written = writtenSteps(steps)
    const [first, ...others] = written
    const doubt = steps.find((step) => step.doubt)?.doubt
    const { name } = this.boundary
    const deed = describe(
      `\`${shownNameOf(first.link.from)}\``,
      `\`${written.at(-1)!.to}\``,
      !doubt,
    )
    const fault = doubt
      ? messages.mayBeBroken(name, deed, messages.doubts[doubt])
      : messages.broken(name, deed)

    // Which of several candidates is shown can change with code elsewhere.
    const target = isItem(steps[0].to) ? first.to : first.link.site.name
    return this.breach(placeOf(first.link), fault, target, {
      severity: doubt ? 'gap' : 'error',
      // The first step is the diagnostic's own place, and is listed only if no call is written there.
      related: [
        ...((first.link.site as CallSite).action ? [relatedOf(first)] : []),
        ...storeOf(first),
        ...others.flatMap((one) => [relatedOf(one), ...storeOf(one)]),
      ],
      ...(others.length > 0 && {
        path: [shownNameOf(first.link.from), ...written.map(({ to }) => to)],
      }),
    })
  }
}

interface Written {
  readonly link: Link
  readonly to: string
  readonly isCertain: boolean
  readonly end?: Item
}

/** Each import or call of a chain, with the name of what it leads to. */
export function writtenSteps(steps: readonly Step[]): Written[] {
  return steps.flatMap(({ links, to, doubt }, at) =>
    links.map((link, position) => {
      // A list of candidates is followed by the step to one of them.
      const end =
        links[position + 1]?.from ?? (isItem(to) ? to : (steps[at + 1]?.to as Item | undefined))
      return { link, to: end ? nameOf(end) : link.site.name, isCertain: !doubt, end }
    }),
  )
}

export function placeOf({ from, site }: Link): Place {
  return placeIn(fileOf(from)!, site)
}

function storeOf({ link, to, end }: Written): RelatedPlace[] {
  const store = end && isDefinition(end) && link.stores?.get(end.symbol)
  return store ? [{ ...store, message: notes.stored(to) }] : []
}

export function relatedOf({ link, to, isCertain }: Written): RelatedPlace {
  const from = shownNameOf(link.by ?? link.from)
  const { action } = link.site as CallSite
  const message = action
    ? notes.does(from, action, to, isCertain)
    : `\`${from}\` ${isCertain ? '' : 'perhaps '}${link.verb} \`${to}\``
  return { ...placeOf(link), message }
}
