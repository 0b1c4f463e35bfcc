/**
 * Variables. Flow facts have no order, so this is where order counts: a read gets only the values
 * that can be assigned last before it. A closure, or the next round of a loop, gets them all.
 */
import { type Instruction, NOTHING, OPAQUE, type Register } from '../../flow.ts'
import type { FlowBuilder } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from '../extract/file-reader.ts'
import { BUILTINS } from '../standard-names.ts'

interface Variable {
  readonly values: Register[]
  /** What it holds at this point of the walk, and the `Names.#clock` of the oldest of that. */
  now?: { value: Register; since: number }
  lastAssigned: number
  /** The register of all its values. */
  cell?: Register
}

export interface Scope {
  readonly kind: 'module' | 'class' | 'function' | 'comprehension'
  readonly parent: Scope | undefined
  /** The position of the function that has its registers. */
  readonly owner: number
  readonly variables: Map<string, Variable>
  /** The module or class whose members its variables are. */
  readonly object?: Register
  /** The nearest class around it. */
  readonly type?: { readonly name: string; readonly isEnum: boolean }
  outerNames?: Map<string, 'global' | 'nonlocal'>
}

/** An instruction that is filled in once all variables are known. */
interface Pending {
  readonly name: string
  readonly scope: Scope
  readonly register: Register
  readonly node: SyntaxNode
  /** For an assignment to a variable of another scope. */
  readonly value?: Register
}

interface Loop {
  readonly start: number
  readonly reads: [variable: Variable, pending: Pending][]
}

/** The first instruction of every function is its module. */
export const MODULE: Register = 0

export class Names {
  scope: Scope
  readonly #builder: FlowBuilder
  /** The names that some function of the file declares `global` or `nonlocal`. */
  readonly #shared: Set<string>
  readonly #replaced = new Set<string>()
  readonly #pending: Pending[] = []
  #loops: Loop[] = []
  /** For the innermost branch: what each variable that it assigns held before. */
  #changed: Map<Variable, { before: Variable['now']; count: number }> | undefined
  #clock = 0
  #isLate = false

  constructor(builder: FlowBuilder & { file: FileReader }) {
    this.#builder = builder
    this.#shared = new Set(builder.file.scopes.flatMap((it) => [...(it.outerNames?.keys() ?? [])]))
    const object = builder.emit({ op: 'module' })
    this.scope = { kind: 'module', parent: undefined, owner: 0, variables: new Map(), object }
  }

  within<Result>(head: Pick<Scope, 'kind' | 'object' | 'type'>, read: () => Result): Result {
    const [parent, loops, changed] = [this.scope, this.#loops, this.#changed]
    const owner = this.#builder.current
    this.scope = { type: parent.type, ...head, parent, owner, variables: new Map() }
    if (head.kind === 'function') {
      this.#builder.emit({ op: 'module' })
      this.#loops = []
      this.#changed = undefined
    }

    const result = read()
    this.scope = parent
    this.#loops = loops
    this.#changed = changed
    return result
  }

  /** Goes back to a scope after the walk has left it. */
  resume(scope: Scope): void {
    this.scope = scope
    this.#isLate = true
  }

  /** Code that may not run, or not to its end. */
  branch(read: () => void): void {
    const outer = this.#changed
    const changed = (this.#changed = new Map())
    read()
    this.#changed = outer

    for (const [variable, { before, count }] of changed) {
      const value = this.#builder.either([
        before?.value ?? NOTHING,
        ...variable.values.slice(count),
      ])
      variable.now = { value, since: before?.since ?? 0 }
      if (outer && !outer.has(variable)) outer.set(variable, { before, count })
    }
  }

  loop(read: () => void): void {
    const loop: Loop = { start: ++this.#clock, reads: [] }
    this.#loops.push(loop)
    this.branch(read)
    this.#loops.pop()

    for (const [variable, pending] of loop.reads) {
      if (variable.lastAssigned > loop.start) this.#pending.push(pending)
    }
  }

  bind(name: string, value: Register, node: SyntaxNode, scope = this.scope): void {
    const builder = this.#builder
    if (scope.parent && scope.outerNames?.has(name)) {
      const register = builder.emit({ op: 'either', values: [] })
      this.#pending.push({ name, scope, register, node, value })
      return
    }

    let variable = scope.variables.get(name)
    if (!variable) scope.variables.set(name, (variable = { values: [], lastAssigned: 0 }))
    if (this.#changed?.has(variable) === false) {
      this.#changed.set(variable, { before: variable.now, count: variable.values.length })
    }
    variable.values.push(value)
    variable.lastAssigned = ++this.#clock
    variable.now = { value, since: this.#clock }
    if (scope.object !== undefined && value !== NOTHING) {
      builder.emit(this.#store(scope.object, name, value, node))
    }
  }

  /** Makes a name local to a function, without giving it a value. */
  declare(name: string): void {
    const { kind, variables, outerNames } = this.scope
    if (kind !== 'function' || variables.has(name) || outerNames?.has(name)) return
    variables.set(name, { values: [], lastAssigned: 0 })
  }

  /** A star import may replace what the module has defined so far. The linker knows whether it does. */
  replaceDefinitions(isDefinition: (name: string) => boolean): void {
    for (const [name, variable] of this.scope.variables) {
      if (!isDefinition(name)) continue
      variable.now = undefined
      this.#replaced.add(name)
    }
  }

  /** `name := value` belongs to the code around a comprehension. */
  bindOutside(name: string, value: Register, node: SyntaxNode): void {
    let { scope } = this
    while (scope.kind === 'comprehension') scope = scope.parent!
    this.bind(name, value, node, scope)
  }

  read(name: string, node: SyntaxNode): Register {
    const builder = this.#builder
    let { scope } = this
    while (!scope.variables.has(name) && scope.parent?.owner === scope.owner) scope = scope.parent
    const variable = scope.variables.get(name)
    const now = this.#isLate || this.#shared.has(name) ? undefined : variable?.now
    const loop = now && this.#loops.find(({ start }) => start > now.since)
    if (now && !loop) return now.value

    const register = builder.emit({ op: 'either', values: now ? [now.value] : [] })
    // A class body looks outside for what it has not bound yet.
    if (!variable) scope = this.scope.kind === 'class' ? this.scope.parent! : this.scope
    const pending = { name, scope, register, node }
    if (loop) loop.reads.push([variable!, pending])
    else this.#pending.push(pending)
    return register
  }

  /** Whether no code of the file so far has given the name a meaning of its own. */
  isBuiltin(name: string): boolean {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      if (scope.variables.has(name)) return false
    }
    return BUILTINS.has(name)
  }

  resolve(): void {
    const assignedGlobals = new Set(
      this.#pending.flatMap(({ name, value }) => (value === undefined ? [] : name)),
    )
    for (const pending of this.#pending) {
      const { name, scope, register, node, value } = pending
      const { code } = this.#builder.functions[scope.owner]
      const home = homeOf(pending)
      const variable = home.variables.get(name)

      if (home.parent) code[register] = this.#access(pending, home, variable!)
      else if (value !== undefined) code[register] = this.#store(MODULE, name, value, node)
      else if (this.#replaced.has(name) || (!variable && name.startsWith('__'))) {
        code[register] = { op: 'either', values: [OPAQUE] }
      } else if (BUILTINS.has(name) && !variable && !assignedGlobals.has(name)) {
        code[register] = { op: 'external', name: `builtins.${name}` }
      } else {
        const key = this.#builder.text(name)
        code[register] = { op: 'get', object: MODULE, key, at: node.start, end: node.end }
      }
    }
  }

  #store(object: Register, name: string, value: Register, { start, end }: SyntaxNode): Instruction {
    return { op: 'set', object, key: this.#builder.text(name), value, at: start, end }
  }

  #access({ name, scope, value }: Pending, home: Scope, variable: Variable): Instruction {
    const [first, second] = variable.values
    const isPlain = second === undefined && first >= 0 && !this.#shared.has(name)
    const { code } = this.#builder.functions[home.owner]
    variable.cell ??= isPlain ? first : code.push({ op: 'either', values: variable.values }) - 1

    const place = { up: this.#builder.distance(scope.owner, home.owner), register: variable.cell }
    return value === undefined ? { op: 'read', ...place } : { op: 'write', ...place, value }
  }
}

/** A class body encloses nothing. */
function homeOf({ name, scope: start }: Pending): Scope {
  let isGlobal = false
  let scope = start
  for (; scope.parent; scope = scope.parent) {
    isGlobal ||= scope.outerNames?.get(name) === 'global'
    const isVisible = scope.kind !== 'class' || scope === start
    if (!isGlobal && isVisible && scope.variables.has(name)) break
  }
  return scope
}
