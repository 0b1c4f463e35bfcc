import type { FileFacts } from '../../facts.ts'
import type { Linker, Workspace } from '../../language.ts'
import type { FileLinks } from '../../links.ts'
import { createFileMatcher } from '../modules/match-files.ts'
import type { Resolver } from '../resolution.ts'
import type { Detail } from '../terms.ts'
import { Candidates } from './candidates.ts'
import { EVALUATOR } from './evaluate.ts'
import { linkFile, type LocalLinks, withOrigin } from './file-links.ts'
import { Hierarchy, type Subtype, subtypesIn } from './hierarchy.ts'
import { Cell, Memo } from './memo.ts'
import { globalsOf, indexScripts } from './scripts.ts'
import { exportedNames } from './stars.ts'
import { type Program, Unit } from './types.ts'

type Facts = FileFacts<Detail>

/** Edits leave stale dependency records in the memo. Past this growth factor, it is rebuilt. */
const MAX_GROWTH = 8

export function createLinker(workspace: Workspace, resolver: Resolver): Linker<Detail> {
  let state: LinkState | undefined

  return (files) => {
    const current = state?.update(files) ? state : new LinkState(files, workspace, resolver)
    // A state that throws is not used again.
    state = undefined
    const links = current.link()
    state = current
    return links
  }
}

interface Entry {
  unit: Unit
  local: Cell<LocalLinks>
  subtypes: Cell<Subtype[]>
}

class LinkState {
  private readonly program: Program
  private readonly entries: Entry[]
  private recordLimit: number | undefined

  constructor(files: readonly Facts[], workspace: Workspace, resolver: Resolver) {
    const units = new Map<string, Unit>()
    let scripts: ReturnType<typeof indexScripts> | undefined

    this.program = {
      evaluator: EVALUATOR,
      memo: new Memo(),
      stars: new Cell(() => new Map()),
      units,
      trails: { modules: new Map(), globals: new Map() },
      ...resolver,
      matchFiles: createFileMatcher(workspace, resolver.resolve),
      scriptsDeclaring: (name, from) =>
        (scripts ??= indexScripts(units.values(), workspace))(name, from),
    }
    this.entries = files.map((facts) => this.enter(facts))
  }

  /** Takes in edited files. Returns false if a new state is needed instead. */
  update(files: readonly Facts[]): boolean {
    const { entries, program } = this
    if (files.length !== entries.length || program.memo.records > this.recordLimit!) return false

    for (const [position, facts] of files.entries()) {
      const { unit, local, subtypes } = entries[position]
      if (facts === unit.facts) continue
      if (facts.file !== unit.facts.file) return false

      if (linkerInput(facts) === linkerInput(unit.facts)) {
        unit.facts = facts
        continue
      }

      program.memo.discard([...unit.values, local, subtypes])
      entries[position] = this.enter(facts)
      const edited = entries[position].unit

      if (globalsOf(unit).size + globalsOf(edited).size > 0) return false
      if (exportedNames(unit) !== exportedNames(edited)) program.memo.discard([program.stars])
    }
    return true
  }

  link(): FileLinks[] {
    const { entries } = this
    const { memo, units } = this.program
    const candidates = new Candidates(
      units.values(),
      () => new Hierarchy(entries.map(({ subtypes }) => memo.read(subtypes))),
    )

    const all = entries.map(({ local }) => {
      const { links, open } = memo.read(local)
      if (open.length === 0) return links

      const calls = links.calls.slice()
      for (const group of open) {
        const found = candidates.link(group)
        const link = found && withOrigin(found, group.origin)
        for (const site of group.sites) calls[site] = link
      }
      return { ...links, calls }
    })

    this.recordLimit ??= MAX_GROWTH * memo.records + 10_000
    return all
  }

  private enter(facts: Facts): Entry {
    const unit = new Unit(facts, this.program)
    this.program.units.set(facts.file, unit)
    return {
      unit,
      local: new Cell(() => linkFile(unit)),
      subtypes: new Cell(() => subtypesIn(unit)),
    }
  }
}

/** All that linking reads of a file. Edits that only move code leave it as it was. */
function linkerInput({ detail, symbols, imports, calls }: Facts): string {
  return JSON.stringify([
    detail,
    symbols.map(({ name, kind }) => `${kind} ${name}`),
    imports.map(({ name, names, typeOnly, pattern, computed }) => [
      name,
      names,
      typeOnly,
      pattern,
      computed,
    ]),
    calls.map(({ kind }) => kind),
  ])
}
