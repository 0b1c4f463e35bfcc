import {
  type Comment,
  type Node,
  type ObjectExpression,
  type ParseResult,
  type ParserOptions,
  parseSync,
  type Program,
  rawTransferSupported,
} from 'oxc-parser'
import { findConflict } from '../../util/index.ts'
import type { SyntaxFault } from '../facts.ts'
import { HAS_CONFLICT, type LineMap } from '../shared/index.ts'
import {
  type Code,
  type Component,
  componentScripts,
  type Dialect,
  isComponentFile,
} from './component-scripts.ts'

/**
 * Offsets are those of the file's text, in UTF-16 units, also for a component. Those beyond its
 * end are in generated code, and `MappedLines` knows their places.
 */
export interface ParsedScript {
  program: Program
  comments: Comment[]
  /** The text that was parsed: the file's, with a component's markup blanked. */
  code: string
  dialect: Dialect
  isJavaScript: boolean
  component?: Component
  /** The statements of `program` that stand for a component's template. */
  template?: Node[]
  templateFailure?: ParseFailure & { isUnsupported?: boolean }
  /** The options that a Vue component exports. Its template knows them as `OPTIONS`. */
  options?: ObjectExpression
}

export interface ParseFailure {
  message: string
  offset: number
}

export const TOO_DEEP: ParseFailure = {
  message: 'The code is nested too deeply to read',
  offset: 0,
}

let useRawTransfer = rawTransferSupported()

/** The code in a file, and the dialect that it is written in. */
export function scriptOf(file: string, text: string): Code {
  return isComponentFile(file)
    ? componentScripts(file, text)
    : { code: text, dialect: dialectOf(file) }
}

export function parseScript(file: string, text: string): ParsedScript | ParseFailure {
  const { code, dialect, component } = scriptOf(file, text)
  // In the markup, the markers would let both versions of a script through.
  const conflict = component && findConflict(text)
  if (conflict) return { message: HAS_CONFLICT, offset: conflict.start }

  // CommonJS may return from the top of a file, and a module may await there.
  const parsed = parseCode(code, dialect, file, ['unambiguous', 'commonjs', 'module'])
  if (!('program' in parsed)) return parsed
  return { ...parsed, dialect, isJavaScript: dialect === 'jsx', component }
}

export function parseCode(
  code: string,
  dialect: Dialect,
  file = 'code',
  sourceTypes: readonly ParserOptions['sourceType'][] = ['module'],
): Pick<ParsedScript, 'program' | 'comments' | 'code'> | ParseFailure {
  let failure: ParseFailure | undefined

  for (const sourceType of sourceTypes) {
    const result = parse(file, code, { lang: dialect, sourceType, preserveParens: false })
    const fault = failureOf(result, dialect)
    failure ??= fault
    if (fault) continue

    const { program, comments } = result
    return { program, comments, code }
  }

  return failure!
}

/**
 * Lends `read` a script whose tree is oxc's lazy one, which is several times quicker to get than
 * ESTree, and has other nodes. Nothing comes back if only `parseScript` can tell what the file holds.
 */
export function withLazyScript<Result>(
  file: string,
  text: string,
  read: (script: ParsedScript) => Result,
): Result | undefined {
  if (!useRawTransfer || isComponentFile(file)) return undefined

  const dialect = dialectOf(file)
  const options = { lang: dialect, sourceType: 'unambiguous', preserveParens: false } as const
  let result: ParseResult & { dispose(): void }
  try {
    result = parseSync(file, text, {
      ...options,
      experimentalLazy: true,
    } as ParserOptions) as typeof result
  } catch {
    useRawTransfer = false
    return undefined
  }

  try {
    if (result.errors.length > 0) return undefined
    const { program, comments } = result
    return read({ program, comments, code: text, dialect, isJavaScript: dialect === 'jsx' })
  } finally {
    result.dispose()
  }
}

export function isDeclarationFile(file: string): boolean {
  return /\.d\.(?:[cm]?ts|[^./]+\.ts)$/.test(file)
}

function dialectOf(file: string): Dialect {
  if (isDeclarationFile(file)) return 'dts'
  if (file.endsWith('.tsx')) return 'tsx'
  return file.endsWith('ts') ? 'ts' : 'jsx'
}

function parse(file: string, code: string, options: ParserOptions): ParseResult {
  if (useRawTransfer) {
    try {
      return parseSync(file, code, { ...options, rawTransfer: true })
    } catch (error) {
      // Raw transfer recurses over the tree, and reserves more address space than some hosts allow.
      if (!isStackOverflow(error)) useRawTransfer = false
    }
  }

  return parseSync(file, code, options)
}

export function faultAt({ message, offset }: ParseFailure, lines: LineMap): SyntaxFault {
  return { message, line: lines.line(offset), column: lines.column(offset) }
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes('call stack')
}

/**
 * A complaint of the type checker's, such as a required parameter after an optional one, has a
 * code like `TS(1016)`. It leaves the tree whole, and bundlers let it pass. After a fault that the
 * parser cannot get past, the tree is empty.
 */
function failureOf(result: ParseResult, dialect: Dialect): ParseFailure | undefined {
  const isHarmless = (frame: string | null): boolean =>
    dialect !== 'jsx' &&
    /^.*?\bTS\(\d+\)/.test(frame?.trimStart() ?? '') &&
    result.program.body.length > 0
  const error = result.errors.find(
    ({ severity, codeframe }) => (severity as string) === 'Error' && !isHarmless(codeframe),
  )
  return error && { message: error.message, offset: error.labels[0]?.start ?? 0 }
}
