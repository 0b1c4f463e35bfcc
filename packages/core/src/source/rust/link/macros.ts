/** The project's macros: the arm that a call takes, and what the calls among items may define. */
import { addTo, cached, memoize, reachable } from '../../../util/index.ts'
import type { SymbolRef } from '../../links.ts'
import type { MacroArm, MacroCall, MacroOutline } from '../detail.ts'
import type { Scope, Unit } from './definitions.ts'
import { isSeenBy } from './visibility.ts'

interface Arm {
  arm: MacroArm
  symbol: SymbolRef
}

interface Rules {
  unit: Unit
  outline: MacroOutline
  arms: Arm[]
}

/** What a macro may write, together with the macros that it uses, and the calls among items that use it. */
interface Template {
  words: ReadonlySet<string>
  functions: ReadonlySet<string>
  traits: ReadonlySet<string>
  calls: Expansion[]
}

interface Expansion {
  symbol: SymbolRef
  words: ReadonlySet<string>
  templates: Template[]
}

export class Macros {
  /** The names of the functions that macros may add to any type. */
  readonly functions = new Set<string>()
  readonly #rules = new Map<string, Rules[]>()
  /** By each name that they give a function or implement as a trait. */
  readonly #templates = new Map<string, Template[]>()
  /** By each word of their arguments. */
  readonly #expansions = new Map<string, Expansion[]>()

  constructor(units: readonly Unit[]) {
    for (const unit of units) {
      for (const outline of unit.macros) {
        for (const name of outline.functions) this.functions.add(name)
        const arms = outline.arms?.map((arm) => ({
          arm,
          symbol: { file: unit.file, index: arm.symbol },
        }))
        if (arms) addTo(this.#rules, outline.name, { unit, outline, arms })
      }
    }
    for (const unit of units) {
      for (const call of unit.macros) if (!call.arms) this.#addExpansion(unit, call)
    }
  }

  has(name: string): boolean {
    return this.#rules.has(name)
  }

  /** The calls that may define a function or a method of this name. */
  defining(name: string, trait?: string): SymbolRef[] {
    const all = this.#making('functions', name)
    return (trait ? all.filter((one) => mentions(one, lastOf(trait))) : all).map(
      ({ symbol }) => symbol,
    )
  }

  mayImplement(trait: string): boolean {
    return this.#implementing(trait).length > 0
  }

  implementing(trait: string, type: string): SymbolRef[] {
    return this.#implementing(trait).flatMap((one) => (mentions(one, type) ? one.symbol : []))
  }

  readonly #implementing = memoize((trait: string) => this.#making('traits', lastOf(trait)))

  /** Either a macro writes the name, or it takes it from an argument. */
  #making(kind: 'functions' | 'traits', name: string): Expansion[] {
    const written =
      this.#templates.get(name)?.flatMap((one) => (one[kind].has(name) ? one.calls : [])) ?? []
    const given =
      this.#expansions
        .get(name)
        ?.filter(({ templates }) => templates.some((one) => one[kind].has('$'))) ?? []
    return [...new Set([...written, ...given])]
  }

  /** Those of the nearest macros of its name that may take the call's tokens. */
  armsFor(call: MacroCall, from: Scope, isImported: boolean): Arm[] {
    const { crates } = from.unit
    const named = this.#rulesNamed(call.names.slice(-1), from.unit)

    const around = reachable([from], (scope) =>
      scope.parent ? [scope.parent] : scope.unit.parents,
    )
    const homeOf = ({ unit, outline }: Rules): Scope => unit.scopes[outline.scope]
    const isShared = ({ unit, owner, outline }: Scope): boolean =>
      outline.kind === 'module' &&
      ((owner ?? unit.declaration)?.item.macroUse === true ||
        unit.isIncluded ||
        unit.imports.some(({ use }) => use.names.at(-1) === call.names.at(-1)))
    const nearest = [
      ...[...around].map((scope) =>
        call.names.length > 1 ? [] : named.filter((one) => homeOf(one) === scope),
      ),
      named.filter(
        (one) =>
          one.unit.crates.some((crate) => crates.includes(crate)) &&
          (isImported || one.outline.exported || isShared(homeOf(one))),
      ),
      named.filter(({ outline }) => outline.exported),
    ].find((found) => found.length > 0)

    return (nearest ?? []).flatMap(({ arms }) => {
      const possible = arms.filter(({ arm }) => mayTake(arm, call))
      const sure = possible.findIndex(
        ({ arm }) => arm.isWhole && call.isWhole && !arm.start.some(isGroup),
      )
      return sure < 0 ? possible : possible.slice(0, sure + 1)
    })
  }

  #addExpansion(unit: Unit, call: MacroOutline): void {
    const used = this.#rulesNamed([call.name, ...call.words], unit).map(this.#templateOf)
    const own = call.functions.length + call.traits.length > 0 ? [this.#template([call])] : []
    const templates = [...own, ...used].filter(
      ({ functions, traits }) => functions.size + traits.size > 0,
    )
    if (templates.length === 0) return

    const expansion = {
      symbol: { file: unit.file, index: call.symbol! },
      words: new Set(call.words),
      templates,
    }
    for (const { calls } of templates) calls.push(expansion)
    for (const word of call.words) addTo(this.#expansions, word, expansion)
  }

  readonly #templateOf = cached((rules: Rules): Template => {
    const used = reachable([rules], ({ outline, unit }) => this.#rulesNamed(outline.words, unit))
    return this.#template([...used].map(({ outline }) => outline))
  })

  #template(outlines: readonly MacroOutline[]): Template {
    const all = (list: 'words' | 'functions' | 'traits'): Set<string> =>
      new Set(outlines.flatMap((outline) => outline[list]))
    const template = {
      words: all('words'),
      functions: all('functions'),
      traits: all('traits'),
      calls: [],
    }
    for (const name of [...template.functions, ...template.traits]) {
      addTo(this.#templates, name, template)
    }
    return template
  }

  #rulesNamed(names: readonly string[], { crates }: Unit): Rules[] {
    return names.flatMap(
      (name) =>
        this.#rules.get(name)?.filter(({ unit }) => isSeenBy(crates[0], unit.scopes[0])) ?? [],
    )
  }
}

function mentions({ words, templates }: Expansion, word: string): boolean {
  return words.has(word) || templates.some((template) => template.words.has(word))
}

function mayTake(arm: MacroArm, call: MacroCall): boolean {
  if (arm.start.some((token, at) => at < call.start.length && token !== call.start[at])) {
    return false
  }
  if (call.isWhole && call.start.length < arm.start.length + Number(arm.needsTokens ?? false)) {
    return false
  }
  if (arm.isWhole && call.start.length > arm.start.length) return false
  return arm.commas === undefined || call.commas === undefined || arm.commas === call.commas
}

function isGroup(token: string): boolean {
  return '([{'.includes(token)
}

function lastOf(trait: string): string {
  return trait.slice(trait.lastIndexOf(':') + 1)
}
