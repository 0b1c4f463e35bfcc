import type * as ast from 'oxc-parser'
import { NO_SYMBOL } from '../../facts.ts'
import type { CallSite, FileFacts, SymbolIndex, Timing, TypeUse } from '../../facts.ts'
import type { LineMap } from '../../shared/index.ts'
import type { Comments } from '../comments.ts'
import type { Detail } from '../terms.ts'
import type { RawClass, RawNamespace, RawShape, RawTerm } from './raw-terms.ts'
import { Scope } from './scope.ts'

/** The recursive steps of the walk. Importing them directly would make import cycles. */
export interface Walker {
  visitNode(node: ast.Node, context: Context, expected?: RawTerm): RawTerm
  visitDeclaration(node: ast.Node, context: Context, statement: ast.Node): string[] | undefined
  visitClass(node: ast.Class, context: Context, declared: Declared): RawClass
  readType(node: ast.Node | undefined, context: Context, use?: TypeRole): RawTerm
}

/** When a function that is handed on runs. */
export type Runs = 'now' | Timing

export interface RawRead {
  readonly node: ast.Node
  readonly value: RawTerm
  readonly context: Context
  /** If it is an argument or a prop: when it would be called. */
  handedOn: Runs | undefined
}

/** What is gathered from one file while its tree is walked. */
export interface FileState {
  readonly walker: Walker
  readonly facts: FileFacts<Detail>
  readonly text: string
  readonly lines: LineMap
  readonly comments: Comments
  readonly module: RawNamespace
  readonly calls: { site: CallSite; callee: RawTerm }[]
  /** Positions in `facts.imports`, by the offset of the specifier. */
  readonly importSites: ReadonlyMap<number, number>
  readonly reads: RawRead[]
  /** The expression that is about to be visited, if it is no read of its own. */
  unread: ast.Node | undefined
  readonly types: RawTerm[]
  readonly shapes: RawShape[]
  /** The node whose body runs when a symbol is called. */
  readonly functions: Map<SymbolIndex, ast.Node>
  readonly classes: Map<ast.Node, SymbolIndex | undefined>
  /** Subtrees put off because the walk was too deep for the stack. */
  readonly postponed: (() => void)[]
  /** Steps that bind imports, which yield to the file's own declarations. */
  readonly afterDeclarations: (() => void)[]
  /** Steps that need every binding of the file. */
  readonly afterWalk: (() => void)[]
  /** Steps that need every assignment too. */
  readonly afterAssignments: (() => void)[]
  /** Objects and arrays that are arguments or props. Their functions count as callbacks. */
  readonly passedLiterals: Set<ast.Node>
  /** The functions in `import('./a').then(…)`, whose parameter is known for certain. */
  readonly moduleCallbacks: Set<ast.Node>
  /** Variables such as `computed(() => …)`, whose function runs without a call of them. */
  readonly computedVariables: Set<SymbolIndex>
  /** For the inline functions and the arrays that are handed on. Any other function is stored. */
  readonly runs: Map<ast.Node, Runs>
  /** Each `inline` symbol that starts at once, and the function that it stands in. */
  readonly inlineSymbols: Map<SymbolIndex, SymbolIndex>
  /** The symbols whose own code has a JSX element or calls a hook. */
  readonly drawing: Set<SymbolIndex>
  /** It imports from a package in `libraries/`. */
  usesLibrary: boolean
  /** What such a package exports, by the other name that it has here. */
  readonly renamedImports: Map<string, string>
  commonJs?: CommonJsExports
  /** See `ParsedScript.options`. */
  readonly options: ast.Node | undefined
  depth: number
  isModule: boolean
  readonly isJavaScript: boolean
  inDocComment: boolean
}

/** What `this` and `super` mean. */
export interface Receiver {
  value: RawTerm
  /** Where `this.name = …` adds a member. */
  shape?: RawShape
  /** What `super.name` and `super()` look in. */
  base?: RawTerm
  baseClass?: RawTerm
}

/** Where in the file the walk is. */
export interface Context {
  readonly file: FileState
  readonly scope: Scope
  /** The nearest symbol, and the nearest one that can be called. */
  readonly parent: SymbolIndex
  readonly callable: SymbolIndex
  /** Absent where `this` is not the receiver of a method. */
  readonly receiver: Receiver | undefined
  /** Absent outside functions. */
  readonly returns: Returns | undefined
  /** Inside a suite of tests that is skipped. */
  readonly skipped: boolean
  /** When this code runs, seen from `callable`. */
  readonly timing: Timing | undefined
}

export interface Returns {
  readonly values: RawTerm[]
  readonly expected?: RawTerm
}

/** Spelled out, because this runs for every block and spreading is several times slower. */
export function derive(context: Context, changes: Partial<Context>): Context {
  return {
    file: context.file,
    scope: changes.scope ?? context.scope,
    parent: changes.parent ?? context.parent,
    callable: changes.callable ?? context.callable,
    receiver: 'receiver' in changes ? changes.receiver : context.receiver,
    returns: changes.returns ?? context.returns,
    skipped: changes.skipped ?? context.skipped,
    timing: 'timing' in changes ? changes.timing : context.timing,
  }
}

export function inBlock(context: Context): Context {
  return derive(context, { scope: new Scope(context.scope) })
}

export function callerOf({ callable, parent }: Context): SymbolIndex {
  return callable === NO_SYMBOL ? parent : callable
}

/** Says whose signature or field a type stands in. */
export type TypeRole = Pick<TypeUse, 'role' | 'from'>

/** What a file puts in `module.exports`. */
export interface CommonJsExports {
  /** From `module.exports = …`. */
  whole: RawTerm[]
  /** From `exports.name = …`, since the whole was last replaced. */
  named: RawShape
}

/** A declaration, before it is known whether it gets a symbol and of what kind. */
export interface Declared {
  name: string
  /** Where the name is written. */
  id: ast.Span
  start: number
  end: number
  owner?: string
  exported?: boolean
  static?: boolean
  /** A doc comment may also stand between a member's decorators and the rest of it. */
  afterDecorators?: number
  /** A member of a class or an object. */
  isMember?: boolean
}
