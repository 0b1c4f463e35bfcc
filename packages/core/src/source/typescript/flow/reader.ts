/** The state of the walk that writes a file's flow facts, and its names. */
import type * as ast from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import { DATA, type FlowFacts, NOTHING, type Register } from '../../flow.ts'
import { FlowBuilder } from '../../shared/index.ts'
import type { FileState } from '../extract/context.ts'
import { MappedLines } from '../generated-code.ts'

const MAX_DEPTH = 200

export class Scope {
  readonly parent: Scope | undefined
  /** The position of the function that has its registers. */
  readonly owner: number
  /** Where `var` declares. */
  readonly hoisting: Scope
  /** The function that `this` and `arguments` belong to. */
  readonly receiving: Scope
  names: Map<string, Register> | undefined

  constructor(parent: Scope | undefined, owner: number, kind?: 'arrow' | 'function') {
    this.parent = parent
    this.owner = owner
    this.hoisting = kind ? this : parent!.hoisting
    this.receiving = kind === 'function' ? this : parent!.receiving
  }
}

/** A `read` or `write` of a name that may be declared further down. */
interface Pending {
  readonly name: string
  readonly scope: Scope
  readonly register: Register
  readonly value?: Register
}

export class Reader extends FlowBuilder {
  readonly file: FileState
  readonly symbols = new Map<ast.Node, SymbolIndex>()
  /** The values of the decorators that are read so far. */
  readonly decorators = new Map<ast.Node, Register>()
  /** The classes around the code that is being read. */
  readonly classes: ast.Class[] = []
  scope = new Scope(undefined, 0, 'function')
  /** It may use `exports` and `module.exports`. */
  readonly isCommonJs: boolean
  /** The object that `export` adds to. */
  exports: Register
  readonly #visit: (node: ast.Node, reader: Reader) => Register
  readonly #pending: Pending[] = []
  readonly #postponed: (() => void)[] = []
  #depth = 0

  constructor(file: FileState, visit: (node: ast.Node, reader: Reader) => Register) {
    super(file.text.length)
    this.file = file
    this.#visit = visit
    this.isCommonJs =
      file.commonJs !== undefined || (file.isJavaScript && /(?<![\w$])exports\b/.test(file.text))
    this.exports = this.emit({ op: 'module' })
    for (const [symbol, node] of file.functions) this.symbols.set(node, symbol)
  }

  /** The way into a child node. It bounds the depth, so that deep code cannot overflow the stack. */
  value(node: ast.Node | null | undefined): Register {
    if (!node) return NOTHING
    if (this.#depth > MAX_DEPTH) return this.#postpone(node)

    this.#depth++
    const value = this.#visit(node, this)
    this.#depth--
    return value
  }

  within<Result>(scope: Scope, read: () => Result): Result {
    const outer = this.scope
    this.scope = scope
    const result = read()
    this.scope = outer
    return result
  }

  inBlock<Result>(read: () => Result): Result {
    return this.within(new Scope(this.scope, this.current), read)
  }

  /** For a name that always has this value. */
  bind(name: string, value: Register, scope = this.scope): void {
    ;(scope.names ??= new Map()).set(name, value)
  }

  /** For a name that may be assigned to. */
  declare(name: string, value: Register, scope = this.scope): void {
    const register = scope.names?.get(name)
    if (register !== undefined) return this.#writeTo(register, value)
    this.bind(name, this.emit({ op: 'either', values: value === NOTHING ? [] : [value] }), scope)
  }

  read(name: string): Register {
    const known = this.#local(name)
    if (known !== undefined) return known

    const register = this.emit({ op: 'read', up: 0, register: NOTHING })
    this.#pending.push({ name, scope: this.scope, register })
    return register
  }

  write(name: string, value: Register): void {
    const known = this.#local(name)
    if (known !== undefined) return this.#writeTo(known, value)

    const register = this.emit({ op: 'write', up: 0, register: NOTHING, value })
    this.#pending.push({ name, scope: this.scope, register, value })
  }

  /** `this` or `arguments`. They are declared when first used, so that few functions have them. */
  received(name: 'this' | 'arguments'): Register {
    const { receiving } = this.scope
    if (!receiving.names?.has(name)) {
      const { code } = this.functions[receiving.owner]
      const length = code.push(name === 'this' ? { op: 'receiver' } : { op: 'rest', index: 0 })
      this.bind(name, length - 1, receiving)
    }
    return this.read(name)
  }

  /** The position in `FileFacts.imports` of the import whose specifier this is. */
  importAt({ start }: ast.Span): number | undefined {
    const { importSites, facts, lines } = this.file
    if (importSites.has(start) || !facts.imports.some(({ pattern }) => pattern)) {
      return importSites.get(start)
    }
    // A site begins after the specifier's quote, if it has one.
    const { line, column } = lines.span(start, start)
    const site = facts.imports.findIndex(
      (one) =>
        one.pattern && one.line === line && (one.column === column || one.column === column + 1),
    )
    return site < 0 ? undefined : site
  }

  /** A private name is its class's own, so a subclass that has it too overrides nothing. */
  privateName(name: string): string {
    const owner = this.classes.findLast(({ body }) =>
      body.body.some(
        (one) =>
          'key' in one && one.key.type === 'PrivateIdentifier' && `#${one.key.name}` === name,
      ),
    )
    return owner?.superClass ? `${name} ${owner.start}` : name
  }

  get(object: Register, key: Register, { start, end }: ast.Span): Register {
    if (object === NOTHING) return NOTHING
    if (object === DATA) return DATA
    return this.emit({ op: 'get', object, key, at: start, end })
  }

  set(object: Register, key: Register, value: Register, { start, end }: ast.Span): void {
    if (object >= 0) this.emit({ op: 'set', object, key, value, at: start, end })
  }

  /** A method that the language calls if the object has it. */
  implicit(callee: Register, name: string, { start, end }: ast.Span, args: Register[] = []): void {
    if (callee < 0) return
    this.emit({ op: 'call', callee, key: this.text(name), args, kind: 'implicit', at: start, end })
  }

  finishFile(): FlowFacts {
    // This list grows while it is read.
    for (const step of this.#postponed) step()
    for (const pending of this.#pending) this.#resolve(pending)

    const { facts, lines } = this.file
    if (lines instanceof MappedLines && lines.origin(lines.end) !== lines.end) {
      for (const one of this.functions.flatMap((inner) => [inner, ...inner.code])) {
        if (!('end' in one)) continue
        const { line, column, endColumn } = lines.span(one.at, one.end)
        one.at = lines.lineStart(line) + column - 1
        one.end =
          'op' in one ? one.at + endColumn - column : Math.max(one.at, lines.origin(one.end))
      }
    }
    return this.finish(facts.calls, lines)
  }

  #local(name: string): Register | undefined {
    for (let scope = this.scope; scope?.owner === this.current; scope = scope.parent!) {
      const register = scope.names?.get(name)
      if (register !== undefined) return register
    }
    return undefined
  }

  #writeTo(register: Register, value: Register): void {
    if (register >= 0 && value !== NOTHING) this.emit({ op: 'write', up: 0, register, value })
  }

  #resolve({ name, scope: start, register: at, value }: Pending): void {
    let scope: Scope | undefined = start
    while (scope && !scope.names?.has(name)) scope = scope.parent
    const { code } = this.functions[start.owner]

    if (!scope) {
      if (value === undefined) code[at] = { op: 'external', name }
      else {
        // An assignment to a name that nothing declares makes a global.
        code[at] = { op: 'external', name: 'globalThis' }
        code.push({ op: 'set', object: at, key: this.text(name), value, at: 0, end: 0 })
      }
      return
    }

    const register = scope.names!.get(name)!
    const up = this.distance(start.owner, scope.owner)
    if (register < 0) code[at] = { op: 'either', values: [register] }
    else if (value === undefined) code[at] = { op: 'read', up, register }
    else code[at] = { op: 'write', up, register, value }
  }

  #postpone(node: ast.Node): Register {
    const { scope, current } = this
    const register = this.emit({ op: 'either', values: [] })
    this.#postponed.push(() => {
      this.scope = scope
      this.current = current
      this.#writeTo(register, this.value(node))
    })
    return register
  }
}
