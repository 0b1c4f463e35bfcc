import type {
  BoundaryAnalysis,
  CodeAnalysis,
  CrateFolders,
  CrateOf,
  Levels,
} from '../check/index.ts'
import { type Diagnostic, type SourceText, UsageError } from '../diagnostics/index.ts'
import type { Model } from '../model/index.ts'
import type { LanguageName } from '../source/index.ts'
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
  readonly boundaries: BoundaryAnalysis | undefined
  readonly crateOf: CrateOf
  readonly settings: { readonly rules?: Levels; readonly crates?: CrateFolders }
  readonly results: Readonly<
    Record<'model' | 'correspondence' | 'calls' | 'evidence', string> & { boundaries?: string }
  >
  readonly diagnostics: readonly Diagnostic[]
  readonly failures: readonly Diagnostic[]
  /** How many findings the baseline excuses. */
  readonly baselined: number
  sourceOf(this: void, file: string): SourceText | undefined
  /** The language in which a file is indexed, or would be if it were written. */
  languageAt(this: void, file: string): LanguageName | undefined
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
