/** The flow facts of a project, and what can be said of each function before any is run. */
import type { CodeGraph, Register, SymbolRef } from '../../source/index.ts'
import { cached } from '../../util/index.ts'
import type { Pausable } from '../../util/pausable.ts'
import type { Library } from './library.ts'
import { flowOf, type Routine, Unit } from './state.ts'
import { AS_KEPT, survey } from './uses.ts'

/** A parameter is followed through this many calls, to see what is done with it. */
const MOST_PASSES = 3
export class Program {
  readonly library: Library
  readonly units = new Map<string, Unit>()
  /** The names of all getters and setters. No other member needs a look where its object is opaque. */
  readonly accessors = new Set<string>()
  /** The names of the methods of classes that extend others, any of which may be an override. */
  readonly overriding = new Set<string>()
  /** The names of the `implicit` calls that may run some method of the project. */
  readonly specials = new Set<string>()
  readonly #graph: CodeGraph

  constructor(graph: CodeGraph, library: Library) {
    this.#graph = graph
    this.library = library
  }

  /** Fills the tables above. */
  *survey(): Pausable {
    const { library } = this
    const { files } = this.#graph
    const own = [...files.values()].filter(
      (file) => flowOf(file) && file.facts.language === library.language,
    )
    for (const { facts, links } of own) {
      const subtypes = new Set(links.inheritance.map(({ subtypeName }) => subtypeName))
      for (const { kind, name, owner } of facts.symbols) {
        for (const one of library.objects?.callsOf(name) ?? []) this.specials.add(one)
        const isMember = kind === 'method' || (kind === 'field' && library.objects !== undefined)
        if (isMember && subtypes.has(owner!)) this.overriding.add(name)
        if (kind === 'getter' || kind === 'setter') this.accessors.add(name)
      }
    }
    const extended = library.extendedFlows?.(own)
    for (const file of own) {
      const unit = new Unit(file, files, extended?.get(file))
      this.units.set(file.facts.file, unit)
      for (const routine of unit.routines.toReversed()) {
        for (const instruction of routine.facts.code) survey(instruction, routine, this)
        if (routine.parent) routine.parent.size += routine.size
      }
      yield
    }
  }

  routineAt({ file, index }: SymbolRef): Routine | undefined {
    return this.units.get(file)?.bySymbol.get(index)
  }

  /** What is done with each parameter, also by the functions that it is passed on to. */
  usesOf(routine: Routine, passes = MOST_PASSES): readonly number[] {
    if (routine.hasAllUses || passes === 0) return routine.uses
    routine.hasAllUses = passes === MOST_PASSES

    for (const [parameter, site, position] of routine.passes) {
      const link = routine.unit.file.links.calls[site]
      const callee =
        link?.status === 'resolved'
          ? this.routineAt(link.initializer ?? link.targets[0])
          : undefined
      const uses = callee && this.usesOf(callee, passes - 1)
      // What lies further down may need it.
      if (passes === 1 && callee?.passes.length && this.library.objects) {
        routine.uses[parameter] |= AS_KEPT
      }
      routine.uses[parameter] |= uses ? uses[Math.min(position, callee.arity)] : AS_KEPT
    }
    return routine.uses
  }
}

const OPERANDS = [
  'callee',
  'key',
  'receiver',
  'value',
  'fallback',
  'original',
  'type',
  'object',
  'from',
]
const OPERAND_LISTS = ['args', 'values', 'keys']

/** For each register, the instructions that use it. */
export const usersOf = cached(({ facts }: Pick<Routine, 'facts'>): (Register[] | undefined)[] => {
  const users: Register[][] = []
  facts.code.forEach((instruction, at) => {
    const fields = instruction as unknown as Record<string, unknown>
    const add = (operand: unknown): void => {
      if ((operand as Register) >= 0) (users[operand as Register] ??= []).push(at)
    }
    for (const name of OPERANDS) add(fields[name])
    for (const name of OPERAND_LISTS) (fields[name] as Register[] | undefined)?.forEach(add)
  })
  return users
})
