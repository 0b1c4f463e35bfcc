import { addTo } from '../../../util/index.ts'
import type { Linker, Workspace } from '../../language.ts'
import type { FileLinks } from '../../links.ts'
import type { PythonDetail, PythonFacts } from '../detail.ts'
import { CallLinker } from './call-links.ts'
import { localEdit, mentions } from './edits.ts'
import { evaluate } from './evaluate.ts'
import { linkFile } from './file-links.ts'
import { ModulePaths } from './module-paths.ts'
import { Modules } from './modules.ts'
import { basesOf } from './mro.ts'
import { Program } from './program.ts'
import { type ClassValue, type StoreRef, Unit, type Value } from './types.ts'
import { optionsOf } from './values.ts'

/** Each edit may cost a look at every file, so more of them are linked together. */
const MAX_EDITS = 16

interface Run {
  program: Program
  calls: CallLinker
  links: FileLinks[]
  /** The files whose links rest on a cycle. Their order of evaluation affects other files. */
  cyclic: Set<Unit>
}

/**
 * An edit that leaves a file's interface as it was links just that file again. Any other edit works out
 * all results afresh, and keeps only the tables of unchanged files.
 */
export function createLinker(workspace: Workspace): Linker<PythonDetail> {
  const modules = new Modules(new ModulePaths(workspace))
  let units: Unit[] = []
  let last: Run | undefined

  return (files) => {
    let run = last
    // An update changes the program, so one that throws must not leave it for the next.
    last = undefined
    if (!run || !update(run, files)) {
      units = files.map((facts, at) =>
        units[at]?.facts === facts ? units[at] : modules.add(new Unit(facts)),
      )
      run = linkAll(new Program(units, modules, evaluate))
    }
    last = run
    return [...run.links]
  }
}

function linkAll(program: Program): Run {
  for (const unit of program.units) unit.reset()
  findReplacements(program)

  const run: Run = { program, calls: new CallLinker(program), links: [], cyclic: new Set() }
  for (const at of program.units.keys()) linkAt(run, at)
  return run
}

function linkAt({ program, calls, links, cyclic }: Run, at: number): void {
  const { cyclicReads } = program.solver
  links[at] = linkFile(program, calls, program.units[at])
  if (program.solver.cyclicReads !== cyclicReads) cyclic.add(program.units[at])
}

/** Returns whether the run is now up to date. If not, it is of no more use. */
function update(run: Run, files: readonly PythonFacts[]): boolean {
  const { units } = run.program
  if (units.length !== files.length) return false

  const edited = [...files.keys()].filter((at) => files[at] !== units[at].facts)
  return edited.length <= MAX_EDITS && edited.every((at) => updateAt(run, at, files[at]))
}

function updateAt(run: Run, at: number, facts: PythonFacts): boolean {
  const { units } = run.program
  const unit = units[at]
  if (unit.facts.file !== facts.file || run.cyclic.has(unit)) return false

  const edit = localEdit(unit.facts, facts)
  if (!edit) return false
  if (edit.names.size > 0) {
    if (units.some((other) => other !== unit && mentions(other.facts, edit.names))) return false
    for (const each of units) each.forgetNames(edit.names)
  }

  unit.edit(facts, edit)
  run.calls.forgetLinks()
  linkAt(run, at)
  return !run.cyclic.has(unit)
}

/** Notes each class's subclasses and each assignment from outside, which may replace a value. */
function findReplacements(program: Program): void {
  const stores: [holder: ClassValue | Unit, name: string, store: StoreRef][] = []

  for (const unit of program.units) {
    for (const type of unit.classes) {
      for (const base of basesOf(program, type)) {
        if (base.kind === 'class') base.subclasses.push(type)
      }
    }
    for (const [store, [object, name]] of unit.facts.detail.stores.entries()) {
      const holders = optionsOf(program.value(unit, object)).flatMap((it) => holderOf(it) ?? [])
      for (const holder of holders) stores.push([holder, name, { unit, store }])
    }
  }

  for (const [holder, name, store] of stores) {
    addTo((holder.stores ??= new Map()), name, store)
    program.storedNames.add(name)
  }
  if (program.sawReplaceable) for (const unit of program.units) unit.forgetValues()
}

function holderOf(object: Value): ClassValue | Unit | undefined {
  if (object.kind === 'instance') return object.type
  if (object.kind === 'module') return object.unit
  return object.kind === 'class' ? object : undefined
}
