/** Finds where a file gets a name that other files ask of it. */
import type { CodeGraph, Forward } from '../source/index.ts'
import { breadthFirst, cached, firstTime, groupBy, trailOf, type Visit } from '../util/index.ts'

export interface Step {
  readonly file: string
  readonly forward: Forward
}

export interface Route {
  /** One named forward, or a run of `export *`. */
  readonly steps: readonly Step[]
  /** What to ask of the file behind the last step. */
  readonly name: string
  /** The name comes by this route or by another. */
  readonly isGuess?: boolean
}

/** What `export *` passes on. No identifier is spelled like this. */
const ALL_BUT_DEFAULT = '**'

const barrelsOf = cached((_graph: CodeGraph) => new Map<string, Barrel>())

/** None if the file defines the name itself, or lacks it. The name `*` is all of them. */
export function routesOf(graph: CodeGraph, file: string, name: string): Route[] {
  if (!graph.files.get(file)?.facts.forwards) return []
  const barrels = barrelsOf(graph)
  if (!barrels.has(file)) barrels.set(file, new Barrel(graph, file))
  return barrels.get(file)!.routesOf(name)
}

class Barrel {
  readonly #graph: CodeGraph
  readonly #file: string
  readonly #forwards: readonly Forward[]
  readonly #byName: ReadonlyMap<string, Forward[]>
  readonly #ownNames: ReadonlySet<string>
  /** The search through `export *` goes only as far as the names that were asked for need. */
  readonly #search: Iterator<Visit<Step>, void>
  readonly #offered = new Map<string, Visit<Step>>()
  /** The stars of packages, and of files whose names are not all known. */
  readonly #opaque: Visit<Step>[] = []

  constructor(graph: CodeGraph, file: string) {
    const { forwards = [], ownNames } = graph.files.get(file)!.facts
    this.#graph = graph
    this.#file = file
    this.#forwards = forwards
    this.#byName = groupBy(forwards, ({ name }) => name)
    this.#ownNames = new Set(ownNames)

    const isNew = firstTime<string>()
    isNew(file)
    this.#search = breadthFirst(
      starsIn(graph, file),
      (step) => starsIn(graph, targetOf(graph, step)),
      (step) => {
        const target = targetOf(graph, step)
        return target === undefined || isNew(target)
      },
    )
  }

  routesOf(name: string): Route[] {
    const toRoute = (forward: Forward): Route => ({
      steps: [{ file: this.#file, forward }],
      name: forward.name === '*' ? ALL_BUT_DEFAULT : forward.imported,
    })
    if (name === '*') return this.#forwards.map(toRoute)
    if (name === ALL_BUT_DEFAULT) {
      return this.#forwards.filter((each) => each.name !== 'default').map(toRoute)
    }
    if (this.#byName.has(name)) return this.#byName.get(name)!.map(toRoute)
    if (name === 'default' || this.#ownNames.has(name)) return []

    const offer = this.#findOffer(name)
    const isGuess = !offer && this.#opaque.length > 1
    return (offer ? [offer] : this.#opaque).map((star) => ({ steps: trailOf(star), name, isGuess }))
  }

  #findOffer(name: string): Visit<Step> | undefined {
    while (!this.#offered.has(name)) {
      const { value: star } = this.#search.next()
      if (!star) return undefined

      const { facts } = this.#graph.files.get(targetOf(this.#graph, star.node) ?? '') ?? {}
      if (!facts?.ownNames) this.#opaque.push(star)
      const forwarded = facts?.forwards?.map((forward) => forward.name) ?? []
      for (const each of [...(facts?.ownNames ?? []), ...forwarded]) {
        if (!this.#offered.has(each)) this.#offered.set(each, star)
      }
    }
    return this.#offered.get(name)
  }
}

/** Those of values come first, since a file may be passed on both ways. */
function starsIn(graph: CodeGraph, file = ''): Step[] {
  const stars = graph.files.get(file)?.facts.forwards?.filter(({ name }) => name === '*') ?? []
  return stars
    .sort((a, b) => Number(a.typeOnly ?? false) - Number(b.typeOnly ?? false))
    .map((forward) => ({ file, forward }))
}

function targetOf(graph: CodeGraph, { file, forward }: Step): string | undefined {
  const { status, targets } = graph.files.get(file)!.links.imports[forward.site]
  return status === 'resolved' ? targets[0] : undefined
}
