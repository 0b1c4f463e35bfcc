import type * as ast from 'oxc-parser'
import type { SourceSymbol } from '../../../facts.ts'
import type { Context } from '../context.ts'
import { markFactory } from '../factories.ts'
import { addMember } from '../members.ts'
import { emptyShape, EXTERNAL, localValue, raw, termOf, UNKNOWN } from '../raw-terms.ts'
import type { RawShape, RawTerm } from '../raw-terms.ts'
import { visitPassed } from '../sites.ts'
import { runsOfArgument } from '../timing.ts'
import { visit } from '../visit.ts'

/** Gives the call's value, or `undefined` to treat it like any other call into a dependency. */
export type Rule = (call: LibraryCall) => RawTerm | undefined

/** By the name that the package exports. */
export type Library = Pick<ReadonlyMap<string, Rule>, 'get'>

/** One call of a known function. Its arguments are visited in order, each once. */
export class LibraryCall {
  readonly arguments: readonly ast.Node[]
  readonly context: Context
  /** The type that the surrounding text gives the call. */
  readonly expected: RawTerm | undefined
  /** The first type argument, also that of `create<State>()(…)`. */
  readonly statedType: RawTerm | undefined
  readonly #node: ast.CallExpression | ast.NewExpression
  readonly #call: RawTerm
  #visited = 0

  constructor(
    node: ast.CallExpression | ast.NewExpression,
    call: RawTerm,
    context: Context,
    expected?: RawTerm,
  ) {
    this.#node = node
    this.#call = call
    this.arguments = node.arguments
    this.context = context
    this.expected = expected
    this.statedType = typeArgumentOf(call)
  }

  /** The next argument. A function that it names counts as called. */
  pass(expected?: RawTerm): RawTerm {
    const index = this.#visited++
    if (index >= this.arguments.length) return UNKNOWN
    const runs = runsOfArgument(this.#node, index, this.context)
    return visitPassed(this.arguments[index], this.context, expected, runs)
  }

  /** The next argument, whose functions are only stored for others to call. */
  store(expected?: RawTerm): RawTerm {
    const node = this.arguments.at(this.#visited++)
    return node ? visit(node, this.context, expected) : UNKNOWN
  }

  passRest(): void {
    while (this.#visited < this.arguments.length) this.pass()
  }

  /** The call's value, for an object of the library's own. */
  returns(of: RawTerm): RawTerm {
    return raw({ is: 'returned', of, by: this.#call })
  }

  instanceOfArgument(): RawTerm {
    return this.statedType ?? raw({ is: 'instance', of: this.pass() })
  }

  /** The library runs the inline function by itself, and the variable around it holds data. */
  markComputed(): void {
    this.context.file.computedVariables.add(this.context.parent)
  }

  /** The variable that holds the call becomes the factory of the functions in these objects. */
  markStore(objects: RawTerm[]): void {
    const { file, parent } = this.context
    const holder = file.facts.symbols[parent] as SourceSymbol | undefined
    if (holder?.kind !== 'variable' && holder?.kind !== 'field') return

    holder.store = holder.factory = true
    markFactory(file, parent, objects)
  }
}

function typeArgumentOf(call: RawTerm): RawTerm | undefined {
  const term = termOf(call)
  if (term.is !== 'call') return undefined
  return term.typeArguments?.[0] ?? typeArgumentOf(term.callee)
}

/** What the body of an inline function returns. */
export function returnedBy(value: RawTerm): RawTerm {
  const term = localValue(value)
  const signature = term.is === 'function' ? termOf(term.signatures[0]) : undefined
  return (signature?.is === 'signature' && signature.result) || UNKNOWN
}

/** The type in a ref or a state hook: the type argument, or else the class of `new X()`. */
export function stateType(call: LibraryCall): RawTerm | undefined {
  const initial = call.pass()
  if (call.statedType) return call.statedType
  return [initial, returnedBy(initial)].find(({ is }) => is === 'new')
}

export function resultOf(callee: RawTerm): RawTerm {
  return raw({ is: 'call', callee })
}

export function functionType(parameters: RawTerm[], returns?: RawTerm): RawTerm {
  const signature = raw({ is: 'signature', parameters, required: 0, returns })
  return raw({ is: 'function', signatures: [signature] })
}

export function objectType(members: Record<string, RawTerm>, bases?: RawTerm[]): RawShape {
  const shape = { ...emptyShape('interface'), bases }
  for (const [name, type] of Object.entries(members)) {
    addMember(shape, type === EXTERNAL ? { name, value: type } : { name, type })
  }
  return shape
}
