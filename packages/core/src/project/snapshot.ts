import { resolve } from 'pathe'
import {
  type Baseline,
  checkCode,
  type CodeCheck,
  type CrateOf,
  mapFilesToCrates,
  textOf,
} from '../conformance/index.ts'
import {
  compareDiagnostics,
  type Diagnostic,
  preventsChecking,
  type SourceText,
} from '../diagnostics/index.ts'
import type { Model } from '../model/index.ts'
import type { CodeGraph } from '../source/index.ts'
import { type Inputs, inputsOf } from './inputs.ts'
import type { LoadedModel } from './model/model-files.ts'
import { NOTHING_CHECKED, type Verdict, weigh } from './results.ts'
import { checkCrateNames, type LoadedSettings } from './settings/load.ts'
import { DEFAULT_DTS, type Settings } from './settings/settings.ts'
import type { SourceSnapshot } from './source/index.ts'

/** A project at one moment. Nothing in it changes. */
export interface Snapshot extends Verdict {
  /** Absolute, with `/`. Every file of the model and of a diagnostic is relative to it. */
  readonly root: string
  readonly settings: Settings
  /** Absolute: where the model is, or would be. */
  readonly modelFolder: string
  /** Whole only if `results.model` is `passed`. The same object while its files are unchanged. */
  readonly model: Model
  /** From each model file's real, absolute path to its path in `model.sources`. */
  readonly modelFiles: ReadonlyMap<string, string>
  /** Absent unless the model is valid and some source file mentions an annotation. */
  readonly code: CodeCheck | undefined
  /** The crate of a root-relative source file. It knows package names only if there is `code`. */
  readonly crateOf: CrateOf
  /** The diagnostics that fail a build: errors, and under `strict` all of them. */
  readonly failures: readonly Diagnostic[]
  readonly inputs: Inputs
  /** The text of any file that a diagnostic may point into. */
  sourceOf(this: void, file: string): SourceText | undefined
}

/** What a snapshot is derived from. Each keeps its identity until its files change. */
export interface Readings {
  readonly settings: LoadedSettings
  readonly model: LoadedModel
  readonly baseline?: Baseline
  readonly files?: SourceSnapshot
  readonly graph?: CodeGraph
}

export function createSnapshot(
  root: string,
  readings: Readings,
  outputs: readonly string[],
): Snapshot {
  const { model: loaded, baseline, files, graph } = readings
  const { settings, source: settingsSource } = readings.settings
  const { model } = loaded
  const crateOf = mapFilesToCrates(model, graph?.manifests ?? new Map(), settings.crates)
  const code = graph && checkCode(model, graph, crateOf)
  const verdict = verdictOf(readings, code)
  const diagnostics = verdict.diagnostics.toSorted(compareDiagnostics)
  const written = [...outputs, resolve(root, settings.dts || DEFAULT_DTS)]
  let inputs: Inputs | undefined

  return {
    ...verdict,
    root,
    settings,
    modelFolder: loaded.folder,
    model,
    modelFiles: loaded.files,
    code,
    crateOf,
    diagnostics,
    failures: diagnostics.filter(({ severity }) => severity === 'error' || settings.strict),
    get inputs() {
      return (inputs ??= inputsOf(root, loaded, files, written))
    },
    sourceOf(file) {
      const indexed = graph?.files.get(file)
      if (indexed) return textOf(indexed)
      return (
        model.sources.get(file) ??
        [settingsSource, baseline?.source].find((one) => one?.file === file)
      )
    },
  }
}

function verdictOf({ settings, model, baseline }: Readings, code: CodeCheck | undefined): Verdict {
  const stop = (result: 'passed' | 'failed', diagnostics: readonly Diagnostic[]): Verdict => ({
    results: { ...NOTHING_CHECKED, model: result },
    diagnostics,
    findings: [],
    baselined: 0,
  })

  // Wrong settings may well name the wrong folder, so its faults would be follow-on errors.
  if (settings.diagnostics.length > 0) return stop('failed', settings.diagnostics)
  if (model.diagnostics.length > 0) return stop('failed', model.diagnostics)
  const unknownCrates = checkCrateNames(settings, [...model.model.crates.keys()])
  if (unknownCrates.length > 0) return stop('passed', unknownCrates)
  if (baseline?.fault) return stop('passed', [baseline.fault])
  return weigh(code, settings.settings, baseline)
}

/** Whether something, such as a missing model or a wrong setting, kept the checks from running. */
export function couldNotRun({ diagnostics }: Pick<Snapshot, 'diagnostics'>): boolean {
  return diagnostics.some(({ code }) => preventsChecking(code))
}
