/** Gathers the implicit calls of one file. */
import type { FileLinks, SymbolLink, SymbolRef } from '../../../links.ts'
import { type At, NO_STEP, type StepIndex } from '../../detail.ts'
import {
  type Definition,
  refOf,
  type Scope,
  type Type,
  type Unit,
  UNKNOWN,
} from '../definitions.ts'
import type { Program } from '../program.ts'
import { ITERATOR } from '../std-results.ts'
import { headOf, withoutReferences } from '../type.ts'
import { typeOfHint, type Values } from '../values.ts'
import { DEPENDENCY_TRAITS, merge, MOST_COPIED, type Use } from './trait-runs.ts'

/** What the code does, and where. The verb is followed by the type: "drops `Guard`". */
export interface Occasion {
  at: At
  verb: string
  isCertain: boolean
}

interface Site {
  at: At
  name: string
  action: string
  methods: Map<SymbolRef, boolean>
  shared: Set<SymbolLink>
}

export class Collector {
  readonly program: Program
  readonly unit: Unit
  readonly values: Values
  readonly #sites = new Map<string, Site>()

  constructor(program: Program, unit: Unit, values: Values) {
    this.program = program
    this.unit = unit
    this.values = values
  }

  /** A trait is used on the value of a step, or on a part of it that has the type `type`. */
  useValue(
    occasion: Occasion,
    use: Use,
    of: StepIndex,
    scope?: Scope,
    type = this.values.type(of),
  ): void {
    if (of === NO_STEP || !this.useType(occasion, use, type, scope)) return
    for (const hint of this.values.hints(of)) {
      this.useType({ ...occasion, isCertain: false }, use, typeOfHint(hint))
    }
  }

  /** Returns whether a part of the type is unknown. */
  useType({ at, verb, isCertain }: Occasion, use: Use, type: Type, scope?: Scope): boolean {
    const { traitRuns } = this.program
    if (type === UNKNOWN) return traitRuns.isWritten(use[0])
    if ((type.kind === 'foreign' && type.args.length === 0) || !traitRuns.isWritten(use[0])) {
      return false
    }

    const runs = traitRuns.of(scope ? this.#bounded(type, scope) : type, use)
    if (runs.methods.size + runs.shared.size > 0) {
      const name = use[0] === DEPENDENCY_TRAITS ? 'a trait' : (use[1] ?? use[0])
      merge(this.#siteAt(at, name, `${verb} ${nameOfType(type)}`), runs, isCertain)
    }
    return runs.isOpen
  }

  /** The code may run any of a list that other sites have too. */
  addShared(occasion: Occasion, name: string, link: SymbolLink): void {
    if (link.targets.length > MOST_COPIED) {
      this.#siteAt(occasion.at, name, occasion.verb).shared.add(link)
    } else this.addSymbols({ ...occasion, isCertain: false }, name, link.targets)
  }

  /** The code runs one of these. */
  addOneOf(occasion: Occasion, type: Type, methods: readonly Definition[]): void {
    if (methods.length === 0) return
    const verb = `${occasion.verb} ${nameOfType(type)}`
    this.addSymbols({ ...occasion, verb }, methods[0].item.name, methods.map(refOf))
  }

  /** The impls that a macro may have written for one of the types. */
  addMadeByMacros({ at, verb }: Occasion, trait: string, types: readonly Type[]): void {
    for (const type of types.map(withoutReferences)) {
      if (type.kind !== 'named') continue
      const made = this.program.impls.macros.implementing(trait, type.definition.item.name)
      this.addSymbols({ at, verb: `${verb} ${nameOfType(type)}`, isCertain: false }, trait, made)
    }
  }

  addSymbols({ at, verb, isCertain }: Occasion, name: string, symbols: readonly SymbolRef[]): void {
    for (const symbol of symbols) {
      add(this.#siteAt(at, name, verb), symbol, isCertain && symbols.length === 1)
    }
  }

  calls(): NonNullable<FileLinks['implicitCalls']> {
    const sites = [...this.#sites.values()].sort((a, b) => a.at[1] - b.at[1] || a.at[2] - b.at[2])
    return sites.flatMap(
      ({ at: [from, line, column, endColumn], name, action, methods, shared }) => {
        const all = [...methods.keys()]
        const links: SymbolLink[] = all.flatMap((target) =>
          methods.get(target) ? { status: 'resolved', targets: [target] } : [],
        )
        const targets = all.filter((target) => !methods.get(target))
        if (targets.length > 0) links.push({ status: 'ambiguous', targets, partial: true })
        return [...links, ...shared].map((link) => ({
          site: { name, kind: 'call', from, line, column, endColumn, action },
          link,
        }))
      },
    )
  }

  /**
   * A generic type with a bound of the project may be any type that implements it. For other bounds,
   * the caller answers, since it knows the type.
   */
  #bounded(type: Type, scope: Scope): Type {
    const inner = withoutReferences(type)
    if (inner.kind !== 'parameter') return type
    const traits = this.program.types.boundsOf(inner, scope)
    const bounded: Type = { kind: 'abstract', traits, isImpl: true }
    return type.kind === 'reference' ? { ...type, to: bounded } : bounded
  }

  #siteAt(at: At, name: string, action: string): Site {
    const key = `${at[1]}:${at[2]}:${name}`
    let site = this.#sites.get(key)
    if (!site) {
      this.#sites.set(key, (site = { at, name, action, methods: new Map(), shared: new Set() }))
    }
    return site
  }
}

function add({ methods }: Site, method: SymbolRef, isCertain: boolean): void {
  methods.set(method, isCertain || methods.get(method) === true)
}

function nameOfType(type: Type): string {
  const head = headOf(type)
  if (typeof head === 'symbol') return 'a value'
  if (head === '()') return 'a tuple'
  return head === ITERATOR ? 'an iterator' : `\`${spelled(type, 2)}\``
}

/** With so many levels of its arguments, as in `Rc<Guard>`. */
function spelled(outer: Type, levels: number): string {
  const type = withoutReferences(outer)
  const head = headOf(type)
  if (typeof head === 'symbol' || head === ITERATOR) return '_'
  const name = typeof head === 'string' ? head : head.item.name
  if (type.kind !== 'foreign' || type.args.length === 0) return name

  const args = type.args.map((arg) => (levels > 0 ? spelled(arg, levels - 1) : '_')).join(', ')
  if (name === '()') return `(${args})`
  return name.startsWith('[') ? `[${args}]` : `${name}<${args}>`
}
