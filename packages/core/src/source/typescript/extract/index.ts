import type { Node } from 'oxc-parser'
import { type FileFacts, NO_SYMBOL, type SymbolIndex } from '../../facts.ts'
import { emptyFacts, LineMap } from '../../shared/index.ts'
import { isTestFile } from '../../test-code.ts'
import { Comments } from '../comments.ts'
import { isComponentFile } from '../component-scripts.ts'
import { MappedLines } from '../generated-code.ts'
import { readFlow } from '../flow/index.ts'
import { readModule } from '../modules/read-module.ts'
import {
  faultAt,
  isDeclarationFile,
  isStackOverflow,
  type ParsedScript,
  type ParseFailure,
  TOO_DEEP,
} from '../parse.ts'
import type { Surroundings } from '../surroundings.ts'
import type { Detail, Term } from '../terms.ts'
import { parseWhole } from '../whole-script.ts'
import { visitComponent } from './component.ts'
import type { Context, FileState } from './context.ts'
import { exportAll, visitModuleBody } from './exports.ts'
import { finish } from './finish.ts'
import { declareTypedefs } from './jsdoc.ts'
import { Scope } from './scope.ts'
import { WALKER } from './walk.ts'

export interface ReadFile {
  facts: FileFacts<Detail>
  /** For each symbol with a body, its function's node. A `wrapsFunction` has the inline one. */
  functions: ReadonlyMap<SymbolIndex, Node>
}

/**
 * The facts of one file, and the nodes that they came from. Without `surroundings`, only what
 * its scripts spell is read: neither a template nor auto-imports.
 * @sage crate::source::Languages::extract
 */
export function readFile(file: string, text: string, surroundings?: Surroundings): ReadFile {
  const lines = new MappedLines(text)

  try {
    const parsed = parseWhole(file, text, lines, surroundings)
    return 'program' in parsed ? read(file, text, parsed, lines) : failed(file, parsed, lines)
  } catch (error) {
    if (!isStackOverflow(error)) throw error
    return tooDeep(file)
  }
}

export function tooDeep(file: string): ReadFile {
  return failed(file, TOO_DEEP, new LineMap(''))
}

function emptyDetail(): Detail {
  const terms: Term[] = [{ is: 'unknown' }]
  return {
    imports: [],
    terms,
    module: 0,
    callees: [],
    types: [],
    supertypes: [],
    shapes: [],
    methods: [],
  }
}

function failed(file: string, failure: ParseFailure, lines: LineMap): ReadFile {
  const error = faultAt(failure, lines)
  return { facts: emptyFacts(file, 'typescript', emptyDetail(), error), functions: new Map() }
}

function read(path: string, text: string, script: ParsedScript, lines: LineMap): ReadFile {
  const { body } = script.program
  const { importSites, detail, ...module } = readModule(text, script, lines)
  const facts = { ...emptyFacts(path, 'typescript', { ...emptyDetail(), ...detail }), ...module }

  const file: FileState = {
    walker: WALKER,
    facts,
    text: script.code,
    lines,
    comments: new Comments(script, lines),
    module: { is: 'namespace', values: [], types: [] },
    calls: [],
    importSites,
    reads: [],
    unread: undefined,
    types: [],
    shapes: [],
    functions: new Map(),
    classes: new Map(),
    postponed: [],
    afterDeclarations: [],
    afterWalk: [],
    afterAssignments: [],
    passedLiterals: new Set(),
    moduleCallbacks: new Set(),
    computedVariables: new Set(),
    runs: new Map(),
    inlineSymbols: new Map(),
    drawing: new Set(),
    usesLibrary: false,
    renamedImports: new Map(),
    commonJs: undefined,
    options: script.options,
    depth: 0,
    isJavaScript: script.isJavaScript,
    inDocComment: false,
    isModule: isComponentFile(path) || /\.[cm][jt]s$/.test(path) || body.some(isModuleSyntax),
  }

  const context: Context = {
    file,
    scope: new Scope(),
    parent: NO_SYMBOL,
    callable: NO_SYMBOL,
    receiver: undefined,
    returns: undefined,
    skipped: false,
    timing: undefined,
  }

  if (script.isJavaScript) declareTypedefs(script.comments, context)
  const component = script.component && visitComponent(script, context)
  if (component === undefined) visitModuleBody(body, file.module, context)
  // This list grows while it is read.
  for (const step of file.postponed) step()

  if (!file.isModule) {
    facts.detail.script = true
    exportAll(file.module, context)
  }

  finish(file)
  if (!isTestFile(path) && !isDeclarationFile(path)) {
    facts.flow = readFlow(script, file, component)
  }
  return { facts, functions: file.functions }
}

function isModuleSyntax({ type }: Node): boolean {
  return type === 'ImportDeclaration' || type === 'TSExportAssignment' || type.startsWith('Export')
}
