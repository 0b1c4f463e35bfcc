/**
 * Many values have a `get`, a `map` or a `size`. Where such a name is all that speaks for a
 * candidate, it must also be one that the code can have come by.
 */
import type { CallInstruction, IndexedFile, Instruction, Register } from '../../source/index.ts'
import { addTo, cached, groupBy } from '../../util/index.ts'
import type { Definition } from '../definitions.ts'
import type { Call } from '../edge.ts'
import type { Routine, Thing, Unit } from './state.ts'

/** Variables may be defined by one another. */
const MOST_STEPS = 16

const importedBy = cached(({ facts, links }: IndexedFile) => {
  const files = links.imports.flatMap(({ targets, symbols }) => [
    ...targets,
    ...symbols.map(({ file }) => file),
  ])
  return new Set([facts.file, ...files])
})

const namesIn = cached(({ facts }: IndexedFile) => new Set(facts.symbols.map(({ name }) => name)))

/** The edge without the guesses that have nothing else for them. */
export function withPlausible(edge: Call, instruction: Instruction, routine: Routine): Call {
  const object =
    'object' in instruction ? instruction.object : 'callee' in instruction && instruction.callee
  const { file } = routine.unit
  if (!edge.link.byName || object === false || isUntyped(routine, object)) {
    return edge
  }

  const imported = importedBy(file)
  const source = declarationOf(routine, object)
  const isForeign =
    source?.[1].op === 'typed' && source[0].facts.code[source[1].type]?.op === 'external'
  const isPlausible = (target: Definition): boolean =>
    !isForeign &&
    (instruction.op === 'call' && !isOfKnownMethod(instruction, routine)
      ? imported.has(target.file)
      : mayComeFrom(target.file, target.symbol.name, routine.unit))
  if (edge.targets.every(isPlausible)) return edge
  return {
    ...edge,
    targets: edge.targets.filter(isPlausible),
    entries: edge.entries?.filter(isPlausible),
  }
}

/** The receiver's type gives the method, so another can only have been put in its place. */
export function isOfKnownMethod({ site }: CallInstruction, { unit }: Routine): boolean {
  const link = site === undefined ? undefined : unit.file.links.calls[site]
  if (link?.status !== 'resolved' || link.declaration) return false
  const [{ file, index }] = link.targets
  const { kind, hasBody } = unit.files.get(file)!.facts.symbols[index]
  return kind === 'method' && hasBody === true
}

function declarationOf(routine: Routine, register: Register): [Routine, Instruction] | undefined {
  const one = routine.facts.code[register] as Instruction | undefined
  if (one?.op !== 'read') return one && [routine, one]
  const outer = routine.outer(one.up)
  return [outer, outer.facts.code[one.register]]
}

/**
 * Whether it is a named function's parameter or receiver that has no type, or a part of one. Where
 * types are written, code imports the type of what it is given.
 */
function isUntyped(start: Routine, first: Register): boolean {
  let routine = start
  let register = first
  for (let steps = 0; register >= 0 && steps < MOST_STEPS; steps++) {
    const one = routine.facts.code[register]
    if (one.op === 'read') {
      routine = routine.outer(one.up)
      register = one.register
    } else if (one.op === 'get' || one.op === 'each') register = one.object
    else if (one.op === 'typed' || one.op === 'default') register = one.value
    else if (one.op === 'either' && one.values.length > 0) register = one.values[0]
    else {
      const { file, symbols } = routine.unit.file.facts
      const kind = symbols[routine.facts.symbol!]?.kind
      if (!/\.[cm]?tsx?$/.test(file)) {
        return one.op === 'receiver' || (one.op === 'parameter' && !!kind)
      }
      // The parameters of an object's method take their types from the object's.
      return one.op === 'parameter' && !one.isTyped && kind === 'function'
    }
  }
  return false
}

/** The linker's edges of a file, where the name of a collection's method is no reason on its own. */
export function withPlausibleIn(
  unit: Unit,
  edges: readonly Call[],
  names: ReadonlySet<string>,
): readonly Call[] {
  const doubtful = new Set(
    edges.filter(({ link, site }) => link.byName && names.has(site.name)).map(({ site }) => site),
  )
  if (doubtful.size === 0) return edges

  const { calls } = unit.file.facts
  const instructions = new Map(
    unit.routines.flatMap((routine) =>
      routine.facts.code.flatMap((one) =>
        one.op === 'call' && doubtful.has(calls[one.site!])
          ? [[calls[one.site!], [one, routine]] as const]
          : [],
      ),
    ),
  )
  return edges.map((edge) => {
    const found = instructions.get(edge.site)
    return found ? withPlausible(edge, ...found) : edge
  })
}

/** Whether typed code may get a member from that file: one imports the other, or both a type that has it. */
function mayComeFrom(other: string, name: string, { file, files }: Unit): boolean {
  const [own, theirs] = [importedBy(file), importedBy(files.get(other)!)]
  if (own.has(other) || theirs.has(file.facts.file)) return true
  return [...theirs].some(
    (one) => own.has(one) && files.has(one) && namesIn(files.get(one)!).has(name),
  )
}

/** Finds the closures that `mayComeFrom` allows for a file, without a look at all the others. */
export class ClosuresByFile {
  readonly #closures: readonly Thing[]
  /** Positions in `#closures`, by the file that they are written in. */
  readonly #writtenIn: ReadonlyMap<string, number[]>
  /** For each file, those of `#writtenIn` that import it. */
  readonly #importers = new Map<string, string[]>()

  constructor(closures: Iterable<Thing>) {
    const all = (this.#closures = [...closures])
    const fileAt = (at: number): IndexedFile => all[at].routine!.unit.file
    this.#writtenIn = groupBy(all.keys(), (at) => fileAt(at).facts.file)
    for (const [file, [first]] of this.#writtenIn) {
      for (const imported of importedBy(fileAt(first))) addTo(this.#importers, imported, file)
    }
  }

  /** Files that have the same candidates get the same set, as those around one type often do. */
  finder(name: string, fits: (closure: Thing) => boolean): (unit: Unit) => ReadonlySet<Thing> {
    const aroundTypes = new Map<string, Set<string>>()
    const known = new Map<string, Set<Thing>>()
    const importersOf = (file: string): string[] => this.#importers.get(file) ?? []

    return ({ file, files }) => {
      const imported = [...importedBy(file)]
      const types = imported.filter((one) => files.has(one) && namesIn(files.get(one)!).has(name))
      const typesKey = types.sort().join('\0')
      if (!aroundTypes.has(typesKey)) aroundTypes.set(typesKey, new Set(types.flatMap(importersOf)))
      const around = aroundTypes.get(typesKey)!
      const near = new Set(
        [...imported, ...importersOf(file.facts.file)].filter(
          (one) => this.#writtenIn.has(one) && !around.has(one),
        ),
      )

      const key = [typesKey, '', ...[...near].sort()].join('\0')
      if (!known.has(key)) {
        const positions = [...around, ...near].flatMap((one) => this.#writtenIn.get(one)!)
        const closures = positions.sort((a, b) => a - b).map((at) => this.#closures[at])
        known.set(key, new Set(closures.filter(fits)))
      }
      return known.get(key)!
    }
  }
}
