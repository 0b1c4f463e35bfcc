/** `unplugin-sage/core`: parse, check and load a project from code. */
import type { Results } from '@unplugin-sage/core/check'
import { type Diagnostic, renderDiagnostic, type SourceText } from '@unplugin-sage/core/diagnostics'
import { type Contract, contractsOf, type Model, resolveModel } from '@unplugin-sage/core/model'
import { Project as Engine, type Snapshot } from '@unplugin-sage/core/project'
import type { Settings } from '@unplugin-sage/core/project/settings'
import { type FileNode, parseFile, type RuleNode } from '@unplugin-sage/core/syntax'

export type { Result, Results } from '@unplugin-sage/core/check'
export type { Code, Diagnostic, Severity } from '@unplugin-sage/core/diagnostics'
export type {
  BoundaryClauseData,
  BoundaryData,
  ClassData,
  Contract,
  ModuleData,
  PartData,
  TypeData,
} from '@unplugin-sage/core/model'
export type { Settings } from '@unplugin-sage/core/project/settings'
export type { FileNode, RuleNode } from '@unplugin-sage/core/syntax'

export interface ParseResult {
  /** `null` if the text does not parse, or is a file of boundaries. */
  readonly tree: FileNode | null
  /** The parts and boundaries, if it is a file of those and parses. */
  readonly rules?: readonly RuleNode[]
  readonly diagnostics: readonly Diagnostic[]
}

export interface CheckResult {
  /** Whether a build would go on. */
  readonly passed: boolean
  readonly diagnostics: readonly Diagnostic[]
  /** By operation id. `null` if the model is invalid. */
  readonly contracts: Readonly<Record<string, Contract>> | null
  /** The diagnostics as `sage check` prints them, without colour. */
  format(): string
}

export interface ProjectResult extends CheckResult {
  readonly results: Results
}

export interface Project {
  /** The absolute folder that the files of diagnostics are relative to. */
  readonly root: string
  /** Checks the files as they are now. Only those that changed are parsed again. */
  check(): Promise<ProjectResult>
}

/** Parses the text of one `.sage` file. `file` is its name in diagnostics. */
export function parse(text: string, file = 'input.sage'): ParseResult {
  const { tree, rules, diagnostics } = parseFile(file, text)
  return { tree, ...(rules && { rules }), diagnostics }
}

/** Checks a model that is given as texts, by paths such as `shop/crate.sage`. */
export function check(files: Readonly<Record<string, string>>): CheckResult {
  const parsed = Object.entries(files).map(([file, text]) =>
    parseFile(file.replaceAll('\\', '/'), text),
  )
  const { model, diagnostics } = resolveModel(parsed)
  const passed = diagnostics.length === 0
  return toResult(passed, diagnostics, passed ? model : null, (file) => model.sources.get(file))
}

/** The project at or above `root`, under these settings. It reads nothing until it is checked. */
export function loadProject({ root, ...settings }: Settings & { root?: string } = {}): Project {
  const engine = new Engine({ cwd: root ?? process.cwd(), settings })
  return { root: engine.root, check: async () => toProjectResult(await engine.update()) }
}

function toProjectResult(snapshot: Snapshot): ProjectResult {
  const { failures, diagnostics, results, sourceOf } = snapshot
  const model = results.model === 'passed' ? snapshot.model : null
  return Object.assign(toResult(failures.length === 0, diagnostics, model, sourceOf), { results })
}

function toResult(
  passed: boolean,
  diagnostics: readonly Diagnostic[],
  model: Model | null,
  sourceOf: (file: string) => SourceText | undefined,
): CheckResult {
  let contracts: CheckResult['contracts'] | undefined
  return {
    passed,
    diagnostics,
    // Listed on demand: a caller that only wants the verdict does not pay for them.
    get contracts() {
      return (contracts ??= model && contractsOf(model))
    },
    format: () => diagnostics.map((one) => renderDiagnostic(one, { sourceOf })).join('\n\n'),
  }
}
