import type { Node } from 'oxc-parser'
import { NO_SYMBOL } from '../../facts.ts'
import type { CallSite, FileFacts, ImportSite, SymbolIndex, TypeUse } from '../../facts.ts'
import type { LineMap } from '../../shared/index.ts'
import type { Comments } from '../comments.ts'
import type { Detail } from '../terms.ts'
import type { CommonJsExports } from './commonjs.ts'
import type { Draft, NamespaceDraft, ShapeDraft } from './drafts.ts'
import { Scope } from './scope.ts'

/** What is gathered from one file while its tree is walked. */
export interface Reading {
  readonly facts: FileFacts<Detail>
  readonly text: string
  readonly lines: LineMap
  readonly comments: Comments
  readonly module: NamespaceDraft
  readonly calls: { site: CallSite; callee: Draft }[]
  readonly imports: { site: ImportSite; term: { site: number } }[]
  readonly types: Draft[]
  readonly shapes: ShapeDraft[]
  /** The node whose body runs when a symbol is called. */
  readonly functions: Map<SymbolIndex, Node>
  /** Subtrees put off because the walk was too deep for the stack. */
  readonly postponed: (() => void)[]
  /** Steps that bind imports, which yield to the file's own declarations. */
  readonly afterDeclarations: (() => void)[]
  /** Steps that need every binding of the file. */
  readonly afterWalk: (() => void)[]
  /** Steps that need every assignment too. */
  readonly afterAssignments: (() => void)[]
  /** Objects and arrays that are arguments or props. The functions in them are handed on. */
  readonly passedLiterals: Set<Node>
  /** The functions in `import('./a').then(…)`, whose parameter is known for certain. */
  readonly moduleCallbacks: Set<Node>
  /** Variables such as `computed(() => …)`, whose function runs without a call of them. */
  readonly cells: Set<SymbolIndex>
  /** It imports from a package in `libraries/`. */
  usesLibrary: boolean
  commonJs?: CommonJsExports
  depth: number
  isModule: boolean
  readonly isJavaScript: boolean
  inDocComment: boolean
}

/** What `this` and `super` mean. */
export interface Receiver {
  value: Draft
  /** Where `this.name = …` adds a member. */
  shape?: ShapeDraft
  /** What `super.name` and `super()` look in. */
  base?: Draft
  baseClass?: Draft
}

/** Where in the file the walk is. */
export interface Context {
  readonly file: Reading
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
}

export interface Returns {
  readonly values: Draft[]
  readonly expected?: Draft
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
