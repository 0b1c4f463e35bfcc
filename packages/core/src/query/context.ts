import type { CodeAnalysis } from '../check/index.ts'
import { type Diagnostic, type SourceText, UsageError } from '../diagnostics/index.ts'
import type { Model } from '../model/index.ts'
import type { CodeView } from './describe.ts'

/** Everything that a tool may look at. No tool reads a file. */
export interface QueryContext extends CodeView {
  /** A caller's path, relative to the project's root, or `undefined` if it leads outside. */
  resolvePath(this: void, path: string): string | undefined
  /** Or why the tools may not look at them. */
  readonly checks: Checks | UsageError
}

export interface Checks {
  /** Whole only if `results.model` is `passed`. */
  readonly model: Model
  readonly code: CodeAnalysis | undefined
  readonly results: Readonly<Record<'model' | 'correspondence' | 'calls' | 'evidence', string>>
  readonly diagnostics: readonly Diagnostic[]
  readonly failures: readonly Diagnostic[]
  sourceOf(this: void, file: string): SourceText | undefined
}

export function checksOf({ checks }: QueryContext): Checks {
  if (checks instanceof UsageError) throw checks
  return checks
}

/** The checks, if they come with a valid model. */
export function validChecksOf({ checks }: QueryContext): Checks | undefined {
  return checks instanceof UsageError || checks.results.model !== 'passed' ? undefined : checks
}

export function requireModel(context: QueryContext): Checks {
  const checks = checksOf(context)
  if (validChecksOf(context)) return checks

  const [{ code, message, help }] = checks.diagnostics
  if (code === 'project.model') throw new UsageError(message, help)
  throw new UsageError(`the model has faults, such as: ${message}`, '`check` lists them')
}
