import type { FileFacts, SymbolIndex } from '../../facts.ts'
import type { SymbolLink, SymbolRef } from '../../links.ts'
import { resolvedTo } from '../../shared/index.ts'
import type { Resolution, ResolveModule } from '../resolution.ts'
import type { Detail, Term, TermId } from '../terms.ts'

import type { Cell, Memo } from './memo.ts'
import type { Stars } from './stars.ts'
import type { Value } from './values.ts'

/** What the files of one linker share. */
export interface Program {
  readonly memo: Memo
  readonly units: Map<string, Unit>
  readonly resolve: ResolveModule
  /** By the path of each barrel that has been asked for a name. */
  readonly stars: Cell<Map<string, Stars>>
  /** The scripts that declare a global of this name where `unit` can see it. */
  scriptsDeclaring(name: string, unit: Unit): readonly Unit[]
}

/** One file, with all that has been worked out about it. */
export class Unit {
  facts: FileFacts<Detail>
  readonly program: Program
  readonly terms: readonly Term[]
  readonly values: (Cell<Value> | undefined)[]

  private readonly links: SymbolLink[] = []
  private readonly resolutions: Resolution[] = []
  private readonly indexes = new Map<readonly TermId[], Map<string, TermId>>()

  constructor(facts: FileFacts<Detail>, program: Program) {
    this.facts = facts
    this.program = program
    this.terms = facts.detail.terms
    this.values = Array<undefined>(this.terms.length).fill(undefined)
  }

  /** One link for each symbol, so that references can be compared by identity. */
  linkTo(index: SymbolIndex): SymbolLink {
    return (this.links[index] ??= resolvedTo({ file: this.facts.file, index }))
  }

  ref(index: SymbolIndex): SymbolRef {
    return this.linkTo(index).targets[0]
  }

  resolve(site: number, kind: 'import' | 'require'): Resolution {
    const { file, imports } = this.facts
    return (this.resolutions[site] ??= this.program.resolve(file, imports[site].name, kind))
  }

  /** A list of members or exports by name. Of two with one name, the later counts. */
  byName(list: readonly TermId[]): ReadonlyMap<string, TermId> {
    let index = this.indexes.get(list)

    if (!index) {
      index = new Map()
      for (const id of list) index.set((this.terms[id] as { name: string }).name, id)
      this.indexes.set(list, index)
    }
    return index
  }
}
