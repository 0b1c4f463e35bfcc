import { join } from 'pathe'
import { type Diagnostic, preventsChecking, type SourceText } from '../diagnostics/index.ts'
import type { Model } from '../model/index.ts'
import { BOOK_FILE } from './model/locate.ts'
import type { LoadedModel } from './model/model-files.ts'
import type { LoadedSettings } from './settings/load.ts'
import { type Settings, SETTINGS_FILES } from './settings/settings.ts'

/** `incomplete` means that there are gaps, and `skipped` that there is nothing to check. */
export type Result = 'passed' | 'failed' | 'incomplete' | 'skipped'

/** Separate questions with separate answers. None implies another. */
export interface Results {
  /** Is the model consistent? */
  readonly model: Result
  /** Does every unit have a place in the source, and every annotation a unit? */
  readonly correspondence: Result
  /** Do the calls written in the source stay inside their envelopes? */
  readonly calls: Result
  /** Does every written rule have an implementation and a test? */
  readonly evidence: Result
}

export const NOTHING_CHECKED: Results = {
  model: 'skipped',
  correspondence: 'skipped',
  calls: 'skipped',
  evidence: 'skipped',
}

/** What a watcher must see to keep a snapshot fresh. Paths are absolute, and may not exist. */
export interface Inputs {
  readonly files: readonly string[]
  /** Those in which a new file would count, each subfolder included. */
  readonly folders: readonly string[]
}

/** A project at one moment. Nothing in it changes. */
export interface Snapshot {
  /** Absolute, with `/`. Every file of the model and of a diagnostic is relative to it. */
  readonly root: string
  readonly settings: Settings
  /** Absolute: where the model is, or would be. */
  readonly modelFolder: string
  /** Whole only if `results.model` is `passed`. The same object while its files are unchanged. */
  readonly model: Model
  /** From each model file's real, absolute path to its path in `model.sources`. */
  readonly modelFiles: ReadonlyMap<string, string>
  readonly results: Results
  readonly diagnostics: readonly Diagnostic[]
  /** The diagnostics that fail a build: errors, and under `strict` all of them. */
  readonly failures: readonly Diagnostic[]
  readonly inputs: Inputs
  /** The text of any file that a diagnostic may point into. */
  sourceOf(this: void, file: string): SourceText | undefined
}

export function createSnapshot(
  root: string,
  settings: LoadedSettings,
  model: LoadedModel,
): Snapshot {
  // Wrong settings may well name the wrong folder, so its faults would be follow-on errors.
  const diagnostics = settings.diagnostics.length > 0 ? settings.diagnostics : model.diagnostics
  const missingFolder = model.folders.length === 0 ? [model.folder] : []
  const settingsFiles = [...SETTINGS_FILES, BOOK_FILE].map((name) => join(root, name))
  return {
    root,
    settings: settings.settings,
    modelFolder: model.folder,
    model: model.model,
    modelFiles: model.files,
    results: { ...NOTHING_CHECKED, model: diagnostics.length === 0 ? 'passed' : 'failed' },
    diagnostics,
    failures: diagnostics.filter(
      ({ severity }) => severity === 'error' || settings.settings.strict,
    ),
    inputs: {
      files: [...model.files.keys(), ...settingsFiles, ...missingFolder],
      folders: model.folders,
    },
    sourceOf: (file) =>
      file === settings.source?.file ? settings.source : model.model.sources.get(file),
  }
}

/** Whether something, such as a missing model or a wrong setting, kept the checks from running. */
export function couldNotRun({ diagnostics }: Pick<Snapshot, 'diagnostics'>): boolean {
  return diagnostics.some(({ code }) => preventsChecking(code))
}
