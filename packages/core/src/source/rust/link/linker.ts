import type { FileFacts } from '../../facts.ts'
import type { Linker, Workspace } from '../../language.ts'
import type { FileLinks, SymbolLink, SymbolRef } from '../../links.ts'
import type { RustDetail, Step } from '../detail.ts'
import { readPackages } from './cargo.ts'
import { functionEdit } from './edits.ts'
import { linkFile } from './file-links.ts'
import { createProgram, forgetFunctions } from './program.ts'
import type { Program } from './program.ts'

type Facts = FileFacts<RustDetail>
type IsStale = (facts: Facts, links: FileLinks) => boolean

interface Run {
  files: readonly Facts[]
  program: Program
  links: FileLinks[]
}

/**
 * An edit inside bodies links just its file again. An edit of functions also links the files that
 * use their names or the file's symbols. Any other edit links everything.
 */
export function createLinker(workspace: Workspace): Linker<RustDetail> {
  const packages = readPackages(workspace)
  let last: Run | undefined

  return (files) => {
    const before = last && hasSameFiles(last, files) ? last : undefined
    // An update changes the program, so one that throws must not leave it for the next.
    last = undefined
    const isStale = before && update(before, files)
    const program = isStale ? before.program : createProgram(files, packages)

    const links = files.map((facts, at) => {
      const isKept = isStale && before.files[at] === facts && !isStale(facts, before.links[at])
      return isKept ? before.links[at] : linkFile(program, program.units[at], facts)
    })
    last = { files: [...files], program, links: [...links] }
    return links
  }
}

function hasSameFiles(run: Run, files: readonly Facts[]): boolean {
  return (
    run.files.length === files.length && files.every(({ file }, at) => file === run.files[at].file)
  )
}

/** Brings the last run's program up to date. Gives nothing if it must be built again. */
function update({ program, files: before }: Run, files: readonly Facts[]): IsStale | undefined {
  const names = new Set<string>()
  const renumbered = new Set<string>()
  for (const [at, facts] of files.entries()) {
    if (facts === before[at]) continue
    const { includes, isIncluded } = program.units[at]
    const isSpliced = isIncluded || includes.length > 0 || facts.detail.outline.includes
    if (isSpliced || facts.error || before[at].error) return undefined
    const edit = functionEdit(before[at].detail.outline, facts.detail.outline)
    if (!edit) return undefined

    edit.applyTo(program.units[at])
    for (const name of edit.names) names.add(name)
    if (edit.isRenumbered) renumbered.add(facts.file)
  }
  if (names.size + renumbered.size === 0) return () => false
  if (mayBeUsedWithoutCall(names, files)) return undefined

  forgetFunctions(program, files)
  const leadsInto = linksInto(renumbered)
  return ({ calls, detail }, links) =>
    calls.some(({ name }) => names.has(name)) ||
    detail.steps.some((step) => namesIn(step).some((name) => names.has(name))) ||
    detail.paths.some((path) => path.names.some((name) => names.has(name))) ||
    leadsInto(links)
}

/** Those of the functions that a step may mean without a call. */
function namesIn(step: Step): readonly string[] {
  if (step.kind === 'macro') return step.paths?.flat() ?? []
  return step.kind === 'constant' ? step.path.names : []
}

/** An import can rename a function, and a capitalized one can hide a constant. */
function mayBeUsedWithoutCall(names: Set<string>, files: readonly Facts[]): boolean {
  return (
    [...names].some((name) => /^\p{Lu}/u.test(name)) ||
    files.some(({ detail }) =>
      detail.outline.uses.some((use) => names.has(use.alias) || names.has(use.names.at(-1)!)),
    )
  )
}

function linksInto(files: Set<string>): (links: FileLinks) => boolean {
  if (files.size === 0) return () => false

  const isInside = ({ file }: SymbolRef): boolean => files.has(file)
  // Long lists of candidates are shared, and are searched once.
  const verdicts = new Map<SymbolLink, boolean>()
  const leadsInto = (link: SymbolLink | null): boolean => {
    if (!link) return false
    if (link.origin?.madeBy && isInside(link.origin.madeBy)) return true
    if (link.declaration && isInside(link.declaration)) return true
    if (link.targets.length < 2) return link.targets.some(isInside)
    if (!verdicts.has(link)) verdicts.set(link, link.targets.some(isInside))
    return verdicts.get(link)!
  }

  return ({ calls, implicitCalls = [], flow, typeUses, imports, inheritance }) =>
    calls.some(leadsInto) ||
    implicitCalls.some(({ link }) => leadsInto(link)) ||
    flow?.functions.some(({ code }) =>
      code.some((one) => one.op === 'linked' && isInside(one.target!)),
    ) ||
    typeUses.some(leadsInto) ||
    imports.some(({ symbols }) => symbols.some(isInside)) ||
    inheritance.some(({ subtype }) => leadsInto(subtype))
}
