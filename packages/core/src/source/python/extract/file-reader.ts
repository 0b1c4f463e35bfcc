import type { Parser } from 'web-tree-sitter'
import { addTo } from '../../../util/index.ts'
import { NO_SYMBOL } from '../../facts.ts'
import type { CallSite, SourceSymbol, SymbolIndex, SymbolKind } from '../../facts.ts'
import { LineMap } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { PythonDetail, PythonFacts, TermId } from '../detail.ts'
import { Scope, type ScopeKind, type Variable } from './scope.ts'
import { TermTable } from './terms.ts'

export interface PendingCall {
  site: CallSite
  offset: number
  node: SyntaxNode
  callee: TermId
  /** The `self` that it is made on. */
  receiver: Variable | undefined
}

type ReadBlock = (reader: FileReader, block: SyntaxNode, scope: Scope) => void

/** The state of reading one file. */
export class FileReader {
  /** The recursive step of the walk. Importing it directly would make import cycles. */
  readonly readBlock: ReadBlock
  readonly parser: Parser
  readonly source: string
  readonly facts: PythonFacts
  readonly detail: PythonDetail
  readonly lines: LineMap
  readonly terms: TermTable
  readonly module = new Scope('module', undefined, NO_SYMBOL)
  readonly scopes = [this.module]
  readonly calls: PendingCall[] = []
  readonly classes: { body: Scope; bases: TermId[] }[] = []
  /** The types that `isinstance` and `match` test each term for. */
  readonly narrowings = new Map<TermId, TermId[]>()
  /** The symbol whose declaration, or one of whose decorators, starts at each offset. */
  readonly declarations = new Map<number, SymbolIndex>()
  /** The position in `facts.calls` of each callee's site. */
  readonly callSites = new Map<SyntaxNode, number>()
  /** The position in `facts.imports` of the site whose module, or whose list of arguments, starts at each offset. */
  readonly importSites = new Map<number, number>()
  /** The lambdas that have a symbol. */
  readonly lambdas = new Map<SyntaxNode, SymbolIndex>()
  /** The tests that are skipped. `NO_SYMBOL` stands for the whole file. */
  readonly skipped = new Set<SymbolIndex>()
  /** Inside `if TYPE_CHECKING:`. */
  typeChecking = false
  /** Inside an expression whose names are not read as values. */
  skipsReads = false
  /** The names that imports have bound so far, each with the name that it was exported under. */
  readonly importedNames = new Map<string, string>()

  constructor(parser: Parser, source: string, facts: PythonFacts, readBlock: ReadBlock) {
    this.readBlock = readBlock
    this.parser = parser
    this.source = source
    this.facts = facts
    this.detail = facts.detail
    this.lines = new LineMap(source)
    this.terms = new TermTable(facts.detail.terms)
  }

  text(node: SyntaxNode): string {
    return this.source.slice(node.start, node.end)
  }

  /** The last name of `a`, `a.b`, `a.b(…)` or `a.b[…]`, or `''`. */
  lastName(node: SyntaxNode): string {
    const head = node.type === 'call' || node.type === 'subscript' ? node.children[0] : node
    if (head.type === 'attribute') return this.text(head.children[2])
    return head.type === 'identifier' ? this.text(head) : ''
  }

  /** Python renames `__name` inside a class, so that no other class shares it. */
  mangle(name: string, scope: Scope): string {
    if (!scope.classBody || !name.startsWith('__') || name.endsWith('__')) return name
    return `_${this.facts.symbols[scope.classBody.symbol].name.replace(/^_+/, '')}${name}`
  }

  /** Without a symbol, the scope belongs to the code around it. */
  openScope(kind: ScopeKind, parent: Scope, symbol?: SymbolIndex): Scope {
    const isInsideCallable = this.facts.symbols[parent.caller]?.hasBody
    const caller =
      symbol === undefined || (kind === 'class' && isInsideCallable) ? parent.caller : symbol
    const scope = new Scope(kind, parent, symbol ?? parent.symbol, caller)
    this.scopes.push(scope)
    return scope
  }

  variable(name: SyntaxNode, scope: Scope): Variable {
    return scope.variable(this.mangle(this.text(name), scope))
  }

  bind(name: SyntaxNode, value: TermId, scope: Scope): Variable {
    const variable = this.variable(name, scope)
    variable.values.push(value)
    variable.starsBefore = this.detail.stars.length
    return variable
  }

  narrow(term: TermId, type: TermId): void {
    addTo(this.narrowings, term, this.terms.apply('instance', type))
  }

  /** `home` is the scope that the name belongs to, which for `self.name` is the class. */
  addSymbol(
    kind: SymbolKind,
    name: SyntaxNode,
    whole: SyntaxNode,
    scope: Scope,
    home = scope,
  ): SymbolIndex {
    const { line, column, endColumn } = this.lines.span(name.start, name.end)
    const startLine = this.lines.line(whole.start)
    const symbol: SourceSymbol = {
      name: this.text(name),
      kind,
      parent: scope.symbol,
      line,
      column,
      endColumn,
      startLine,
      startColumn: this.lines.column(whole.start, startLine),
      endLine: this.lines.line(lastToken(whole).end - 1),
    }
    if (home.kind === 'class') symbol.owner = this.facts.symbols[home.symbol].name
    if (home.kind !== 'function' && isPublic(symbol.name)) symbol.exported = true

    const index = this.facts.symbols.push(symbol) - 1
    this.declarations.set(whole.start, index)
    return index
  }
}

function isPublic(name: string): boolean {
  return !name.startsWith('_') || (name.startsWith('__') && name.endsWith('__'))
}

/** A block's own end takes in the comments after its last statement. */
function lastToken(node: SyntaxNode): SyntaxNode {
  let last = node
  while (last.children.length > 0) last = last.children[last.children.length - 1]
  return last
}
