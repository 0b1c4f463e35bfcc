/** What a change does to a project's architecture, and whether it loosens the rules. */
import { relative } from 'pathe'
import { compareText, type Diagnostic, flowStopped } from '../diagnostics/index.ts'
import { CommitTree } from '../host/checkout.ts'
import { Repository } from '../host/git.ts'
import { disk, exists } from '../host/index.ts'
import { Project, type ProjectOptions } from '../project/index.ts'
import { childOf, isWithin, pathWithin } from '../util/index.ts'
import { timed } from '../util/timing.ts'
import { readBase } from './base.ts'
import { compareBoundaries } from './boundaries/compare.ts'
import { type Change, type Diff, KINDS, quote } from './change.ts'
import { compareCommands } from './commands.ts'
import { compareEnvelopes } from './envelopes.ts'
import { compareExceptions } from './exceptions.ts'
import { compareDebts, compareFaults } from './faults.ts'
import { seenFromOutside } from './inner-projects.ts'
import { type Outline, outlineOf } from './outline/index.ts'
import { findRenames } from './renames.ts'
import { findBase } from './revision.ts'
import { compareScope } from './scope.ts'
import { compareSettings, notesOnOptions } from './settings.ts'
import { Sides } from './sides.ts'
import { compareStructure } from './structure.ts'

export interface DiffOptions extends Pick<ProjectOptions, 'cwd' | 'onProgress'> {
  /** @default the merge base with the default branch */
  readonly revision?: string
}

/** Compares the working tree with a revision. It throws a `UsageError` if git cannot give that. */
export async function diffProject({ revision, ...options }: DiffOptions): Promise<Diff> {
  const repository = new Repository(disk.realPath(options.cwd))
  const { commit, note } = findBase(repository, revision)
  const { root, touched, ...own } = await diffAlone(repository, commit, options)
  const all: Omit<Diff, 'base'>[] = [own]
  for (const folder of touched) {
    const inner = await diffAlone(repository, commit, { ...options, cwd: childOf(root, folder) })
    all.push(seenFromOutside(folder, inner))
  }
  return {
    base: commit ?? null,
    changes: all.flatMap(({ changes }) => changes).sort(inOrder),
    notes: [note ?? [], ...all.map(({ notes }) => notes)].flat(),
  }
}

interface ProjectDiff extends Omit<Diff, 'base'> {
  readonly root: string
  /** The inner projects in which a file has changed. */
  readonly touched: readonly string[]
}

async function diffAlone(
  repository: Repository,
  commit: string | undefined,
  options: Omit<DiffOptions, 'revision'>,
): Promise<ProjectDiff> {
  const cwd = disk.realPath(options.cwd)
  const absolute = (path: string): string => childOf(repository.top, path)
  const working = repository.workingFiles()
  const listed = new Set(working.listed.map(absolute))
  const omitted = working.sparse.map(absolute).filter((path) => !exists(disk, path))

  const snapshot = await new Project({ ...options, purposes: ['checks', 'graph'] }).current()
  const { root } = snapshot
  const head = await timed('outline the working tree', () => outlineOf(snapshot))
  const tree = commit ? new CommitTree(repository, commit, new Set(omitted)) : undefined
  const base = tree
    ? await timed('read the base', () => readBase({ tree, head: snapshot, cwd, listed }))
    : { ...NOTHING, home: root, root }
  if (base.home !== root) {
    return { root, touched: [], changes: [movedRoot(base.home, root)], notes: [] }
  }

  const present = [...listed]
    .filter((path) => exists(disk, path))
    .flatMap((path) => pathWithin(root, path) ?? [])
  const sides = new Sides({
    base,
    head,
    snapshot,
    present,
    added: present.filter((file) => !tree?.files.has(childOf(root, file))),
    renames: tree ? findRenames(tree, base, snapshot, present) : new Map(),
    ignoredAmong(files) {
      const fromTop = (file: string): string => relative(repository.top, childOf(root, file))
      const ignored = new Set(repository.ignoredAmong(files.map(fromTop)))
      return new Set(files.filter((file) => ignored.has(fromTop(file))))
    },
  })
  const isStrict = head.settings.strict === true
  const changes = timed('compare', () => [
    ...compare(sides),
    ...(tree && base.model.size > 0 ? compareCommands({ tree, root, listed, isStrict }) : []),
  ])
  const notes = [
    ...noteOn('at the base', base),
    ...noteOn('in the working tree', head),
    ...(base.lacksCalls || head.lacksCalls
      ? [`Calls and effects are not fully compared: ${flowStopped.message}.`]
      : []),
    ...notesOnOptions(sides),
  ]

  const inner = base.innerProjects.filter((folder) =>
    present.some((file) => file.startsWith(`${folder}/`)),
  )
  const edited = inner.length > 0 ? repository.touchedSince(commit!).map(absolute) : []
  const paths = [...edited, ...sides.added.map((file) => childOf(root, file))]
  const touched = inner.filter((one) => paths.some((path) => isWithin(path, childOf(root, one))))
  return { root, touched, changes, notes }
}

function compare(sides: Sides): Change[] {
  const { base, head } = sides
  const ofCode = base.files && head.files ? compareStructure(sides) : []
  if (head.obstacles.length > 0) return [...ofCode, ...compareObstacles(sides)]

  const { changes, successors } = compareBoundaries(sides)
  return [
    ...ofCode,
    ...changes,
    ...compareEnvelopes(sides),
    ...compareSettings(sides),
    ...compareScope(sides),
    ...compareExceptions(sides, successors),
    ...compareDebts(sides, successors),
    ...(base.obstacles.length === 0 ? compareFaults(sides, successors) : []),
  ]
}

/** While the checks cannot run, no rule is held, and nothing shows that the rules are intact. */
function compareObstacles({ base, head }: Sides): Change[] {
  const [{ file, line, code }] = head.obstacles
  const known = new Set(base.obstacles.map(({ message }) => message))
  const isSame =
    head.obstacles.every(({ message }) => known.has(message)) &&
    JSON.stringify([...base.model]) === JSON.stringify([...head.model])
  if (isSame) return []
  const subject = SUBJECTS[code] ?? 'model'
  return [
    {
      kind: 'setting',
      change: 'changed',
      weakens: base.model.size > 0,
      subject,
      file,
      line,
      message: `The checks cannot run, because of a fault in the ${subject}.`,
    },
  ]
}

const SUBJECTS: Partial<Record<Diagnostic['code'], string>> = {
  'project.settings': 'settings',
  'project.baseline': 'baseline',
}

function noteOn(side: string, { obstacles, files }: Outline): string[] {
  if (obstacles.length === 0) return []
  const [{ code, file, line, message }] = obstacles
  const place = file ? `${quote(`${file}:${line}`)}: ` : ''
  const lost = files ? 'its rules and faults' : 'its code, rules and faults'
  const subject = SUBJECTS[code] ?? 'model'
  return [
    `The ${subject} ${side} ${subject === 'settings' ? 'are' : 'is'} invalid, so ${lost} are not fully compared. ${place}${message}`,
  ]
}

function movedRoot(before: string, now: string): Change {
  return {
    kind: 'setting',
    change: 'changed',
    weakens: true,
    subject: 'root',
    message: `This folder was checked as part of the project in ${quote(relative(now, before))}, whose model and settings no longer apply here.`,
  }
}

function inOrder(a: Change, b: Change): number {
  return (
    Number(b.weakens) - Number(a.weakens) ||
    KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
    compareText(a.subject, b.subject) ||
    compareText(a.target ?? '', b.target ?? '')
  )
}

const NOTHING: Omit<Outline, 'root'> = {
  settings: {},
  settingsFile: undefined,
  pluginCalls: [],
  innerProjects: [],
  model: new Map(),
  obstacles: [],
  files: new Map(),
  definitions: new Map(),
  standings: new Map(),
  writtenRules: [],
  exceptions: [],
  debts: [],
  faults: [],
  lacksCalls: false,
}
