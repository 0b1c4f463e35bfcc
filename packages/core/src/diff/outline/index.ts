/** All that the comparison needs of one side, as plain data, so that the base's can be cached. */
import { type Baseline } from '../../check/index.ts'
import { type Diagnostic, preventsChecking } from '../../diagnostics/index.ts'
import { stoppedFlows } from '../../graph/index.ts'
import { disk, FileReader } from '../../host/index.ts'
import { readBaseline } from '../../project/baseline-file.ts'
import { hasNoModel, type Settings, type Snapshot } from '../../project/index.ts'
import { RuleBook } from '../boundaries/rule-book.ts'
import { type DefinitionOutline, outlineDefinitions } from '../definitions.ts'
import { type ExceptionOutline, outlineExceptions } from './exceptions.ts'
import { type FaultOutline, outlineFaults } from './faults.ts'
import { findInnerProjects } from '../inner-projects.ts'
import { type PluginCall, readPluginCalls } from '../plugin-options.ts'
import type { Standing } from '../boundaries/standing.ts'
import { type FileOutline, outlineFiles } from '../uses.ts'

export interface Outline {
  /** Absolute. */
  readonly root: string
  readonly settings: Settings
  readonly settingsFile: string | undefined
  readonly pluginCalls: readonly PluginCall[]
  /** The folders below the root that have models of their own. */
  readonly innerProjects: readonly string[]
  /** The text of each `.sage` file. */
  readonly model: ReadonlyMap<string, string>
  /** Why the checks could not run: the faults of the model, the settings or the baseline. */
  readonly obstacles: readonly Diagnostic[]
  /** Absent if the settings are at fault. */
  readonly files: ReadonlyMap<string, FileOutline> | undefined
  /** By id. Empty without a model. */
  readonly definitions: ReadonlyMap<string, DefinitionOutline>
  /** For each file and definition, by id: what each clause makes of it. */
  readonly standings: ReadonlyMap<string, readonly Standing[]>
  readonly writtenRules: readonly { name: string; text: string; file: string; line: number }[]
  readonly exceptions: readonly ExceptionOutline[]
  readonly debts: readonly (Baseline['entries'][number] & { readonly line?: number })[]
  readonly faults: readonly FaultOutline[]
  /** Value flow was given up, so calls and effects may be missing. */
  readonly lacksCalls: boolean
}

export async function outlineOf(snapshot: Snapshot): Promise<Outline> {
  const { root, settings, model, graph, diagnostics, results, evidence } = snapshot
  const obstacles = diagnostics.filter(
    ({ code }) => results.model === 'failed' || preventsChecking(code),
  )
  const rules = new RuleBook(snapshot, model, settings)
  return {
    root,
    settings,
    settingsFile: snapshot.settingsFile?.file,
    pluginCalls: await readPluginCalls(snapshot),
    innerProjects: findInnerProjects(snapshot),
    model: new Map([...model.sources].map(([file, { text }]) => [file, text])),
    obstacles: hasNoModel(snapshot) ? [] : obstacles,
    files: graph && outlineFiles(snapshot, rules),
    definitions: model.sources.size > 0 ? outlineDefinitions(snapshot, rules) : new Map(),
    standings: rules.standingsById(),
    writtenRules: (evidence?.rules ?? []).map(({ name, text, place: { file, line } }) => ({
      name,
      text,
      file,
      line,
    })),
    exceptions: outlineExceptions(snapshot),
    debts: await readDebts(root),
    faults: outlineFaults(snapshot),
    lacksCalls: graph !== undefined && stoppedFlows(graph).size > 0,
  }
}

async function readDebts(root: string): Promise<Outline['debts']> {
  const baseline = await readBaseline(new FileReader(disk), root)
  if (!baseline) return []
  const { source, entries } = baseline
  const starts = [...source.text.matchAll(/"code"\s*:/g)].map(({ index }) => index)
  return entries.map((entry, at) => {
    const start = starts.at(at) ?? 0
    return { ...entry, line: source.place({ start, end: start }).line }
  })
}
