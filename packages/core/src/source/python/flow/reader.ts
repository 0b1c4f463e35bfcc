/** The state of the walk that writes a file's flow facts. */
import { DATA, NOTHING, OPAQUE, type Range, type Register } from '../../flow.ts'
import { FlowBuilder } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from '../extract/file-reader.ts'
import { Names } from './names.ts'

const MAX_DEPTH = 100

type Visit = (node: SyntaxNode, reader: Reader) => Register

export const rangeOf = ({ start, end }: SyntaxNode): Range => ({ at: start, end })

export class Reader extends FlowBuilder {
  readonly file: FileReader
  readonly names: Names
  /** Reads a block of statements. Importing that directly would make import cycles. */
  readonly block: (node: SyntaxNode) => void
  readonly #visit: Visit
  readonly #postponed: (() => void)[] = []
  #depth = 0

  constructor(file: FileReader, visit: Visit, block: (node: SyntaxNode, reader: Reader) => void) {
    super(file.source.length)
    this.file = file
    this.#visit = visit
    this.block = (node) => block(node, this)
    this.names = new Names(this)
  }

  /** The way into an expression. It bounds the depth, so that deep code cannot overflow the stack. */
  value(node: SyntaxNode | undefined): Register {
    if (!node) return NOTHING
    if (this.#depth < MAX_DEPTH) return this.deeper(() => this.#visit(node, this))

    const register = this.emit({ op: 'either', values: [] })
    const { scope } = this.names
    this.#postponed.push(() => {
      this.current = scope.owner
      this.names.resume(scope)
      this.emit({ op: 'write', up: 0, register, value: this.value(node) })
    })
    return register
  }

  /** What is nested deeper than any program's targets, patterns and types is taken to be anything. */
  deeper(read: () => Register): Register {
    if (this.#depth > 2 * MAX_DEPTH) return OPAQUE
    this.#depth++
    const value = read()
    this.#depth--
    return value
  }

  /** An identifier as Python spells it, which inside a class differs for `__name`. */
  nameOf(node: SyntaxNode): string {
    const name = this.file.text(node)
    const { type } = this.names.scope
    if (!type || !name.startsWith('__') || name.endsWith('__')) return name
    return `_${type.name.replace(/^_+/, '')}${name}`
  }

  get(object: Register, name: string, node: SyntaxNode): Register {
    if (object < 0 && object !== OPAQUE) return object === NOTHING ? NOTHING : DATA
    return this.emit({ op: 'get', object, key: this.text(name), ...rangeOf(node) })
  }

  set(object: Register, name: string, value: Register, node: SyntaxNode): void {
    if (object >= 0) this.emit({ op: 'set', object, key: this.text(name), value, ...rangeOf(node) })
  }

  /** What the language does with an object, by the name of the special method that may stand behind it. */
  special(callee: Register, name: string, node: SyntaxNode, ...args: Register[]): Register {
    if (callee < 0 && args.every((one) => one < 0)) return callee === OPAQUE ? OPAQUE : DATA
    const key = this.text(name)
    return this.emit({ op: 'call', callee, key, args, kind: 'implicit', ...rangeOf(node) })
  }

  each(object: Register, node: SyntaxNode): Register {
    if (object < 0) return object === OPAQUE ? OPAQUE : DATA
    this.resume(object, node)
    return this.emit({ op: 'each', object, ...rangeOf(node) })
  }

  /** A generator that other code has started, and kept, goes on here. */
  resume(object: Register, node: SyntaxNode): void {
    const op = this.functions[this.current].code[object]?.op
    if (op === 'get' || op === 'package' || op === 'either') this.special(object, 'resume', node)
  }

  list(values: Register[], node: SyntaxNode): Register {
    return this.emit({ op: 'object', values, ...rangeOf(node) })
  }

  dictionary(keys: Register[], values: Register[], node: SyntaxNode): Register {
    return this.emit({ op: 'object', keys, values, ...rangeOf(node) })
  }

  /** Adds to a list, at a place that is not known. */
  append(list: Register, value: Register, node: SyntaxNode): void {
    this.emit({ op: 'set', object: list, key: DATA, value, ...rangeOf(node) })
  }

  readPostponed(): void {
    // This list grows while it is read.
    for (const step of this.#postponed) step()
  }
}
