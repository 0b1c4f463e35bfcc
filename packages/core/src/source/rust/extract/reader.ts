import type { Parser } from 'web-tree-sitter'
import { NO_SYMBOL } from '../../facts.ts'
import type { Annotation, FileFacts, Span, SymbolIndex } from '../../facts.ts'
import { emptyFacts, LineMap } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { At, RustDetail, ScopeIndex, ScopeOutline, Step, StepIndex } from '../detail.ts'
import { Locals } from './locals.ts'

/** Where in the file the walk is. */
export interface Place {
  scope: ScopeIndex
  /** The nearest symbol around it. */
  parent: SymbolIndex
  /** The symbol that calls made here come from. */
  caller: SymbolIndex
  /** The method whose `self` is visible. */
  method: SymbolIndex
  conditions: string[]
  modules: string[]
  /** Set directly inside an impl or trait. The members of a trait or its impl are all visible. */
  owner?: { name: string; isTrait: boolean }
  inMacro: boolean
  /** Inside an arm of a macro: its body, spelled so that it parses. */
  arm?: { start: number; text: string }
  /** The step of the declared result of the function or closure around it. */
  returns: StepIndex
  /** The region where the nearest `move` closure begins, which owns older variables that it uses. */
  capturesBefore: number
}

/** The declaration that an annotation stands before. */
export interface Annotated {
  symbol: SymbolIndex
  test?: Annotation['test']
}

export function emptyDetail(): RustDetail {
  const scopes: ScopeOutline[] = [{ kind: 'module', parent: -1 }]
  const outline = { scopes, items: [], uses: [], macros: [] }
  return {
    outline,
    steps: [],
    imports: [],
    typeUses: [],
    reads: [],
    paths: [],
    conditionalPaths: [],
  }
}

/** The recursive steps of the walk. Importing them directly would make import cycles. */
export interface Walker {
  readExpression(reader: Reader, node: SyntaxNode): StepIndex
  readStatements(reader: Reader, list: SyntaxNode): StepIndex
}

/** The state of one walk over one file. */
export class Reader {
  readonly walker: Walker
  readonly parser: Parser
  readonly source: string
  readonly comments: readonly SyntaxNode[]
  readonly lines: LineMap
  readonly facts: FileFacts<RustDetail>
  readonly detail = emptyDetail()
  /** By the start of the comment. */
  readonly annotatedByComment = new Map<number, Annotated>()
  readonly macroBodies: SyntaxNode[] = []
  readonly macroNames = new Set<string>()
  /** The scope of each list of items or statements. */
  readonly scopesOfLists = new Map<SyntaxNode, ScopeIndex>()
  readonly moduleBodies: { body: SyntaxNode; modules: string[] }[] = []

  locals = new Locals()
  place: Place = {
    scope: 0,
    parent: NO_SYMBOL,
    caller: NO_SYMBOL,
    method: NO_SYMBOL,
    conditions: [],
    modules: [],
    inMacro: false,
    returns: NO_STEP,
    capturesBefore: 0,
  }

  constructor(
    walker: Walker,
    parser: Parser,
    file: string,
    source: string,
    comments: readonly SyntaxNode[],
  ) {
    this.walker = walker
    this.parser = parser
    this.source = source
    this.comments = comments
    this.lines = new LineMap(source)
    this.facts = emptyFacts(file, 'rust', this.detail)
  }

  text({ start, end }: SyntaxNode): string {
    return this.source.slice(start, end)
  }

  /** The text to parse for a range. */
  parsable(start: number, end: number): string {
    const { arm } = this.place
    return arm ? arm.text.slice(start - arm.start, end - arm.start) : this.source.slice(start, end)
  }

  name(node: SyntaxNode): string {
    const text = this.text(node)
    return text.startsWith('r#') ? text.slice(2) : text
  }

  span({ start, end }: SyntaxNode): Span {
    return this.lines.span(start, end)
  }

  at(node: SyntaxNode): At {
    const { line, column, endColumn } = this.span(node)
    return [this.place.caller, line, column, endColumn, node.start]
  }

  /** Brackets the steps that `read` adds. */
  inCode(
    what: 'function' | 'initializer',
    symbol: SymbolIndex,
    { start, end }: SyntaxNode,
    read: () => void,
  ): void {
    this.addStep({ kind: 'enter', what, symbol, start, end })
    read()
    this.addStep({ kind: 'leave' })
  }

  addScope(kind: ScopeOutline['kind']): ScopeIndex {
    return this.detail.outline.scopes.push({ kind, parent: this.place.scope }) - 1
  }

  get scope(): ScopeOutline {
    return this.detail.outline.scopes[this.place.scope]
  }

  addStep(step: Step): StepIndex {
    return this.detail.steps.push(step) - 1
  }

  within<Result>(changes: Partial<Place>, read: () => Result): Result {
    const outer = this.place
    this.place = { ...outer, ...changes }
    const result = read()
    this.place = outer
    return result
  }
}

export interface Attribute {
  /** Its path, without spaces or a leading `::`. */
  name: string
  /** What stands between its parentheses, or else all that follows its path. */
  input: string
  start: number
  end: number
}

/** What stands before a declaration. */
export interface Preamble {
  attributes: Attribute[]
  /** The end of the code before it, which is where its comments may begin. */
  after: number
  /** Set by whoever declares a symbol for it. */
  annotated?: Annotated
}
