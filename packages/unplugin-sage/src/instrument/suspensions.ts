/** Tells a function's activation of each place where the function leaves the stack, or returns. */
import type * as ast from 'oxc-parser'
import { findToken, type FunctionNode, ownNodes, tokenAfter } from './ast.ts'
import { type Edits, UNCOUNTED } from './edits.ts'

/** `name` is the variable that holds the activation. */
export function markSuspensions(fn: FunctionNode, name: string, edits: Edits): void {
  const marker = new Marker(fn, name, edits)
  for (const node of ownNodes(fn)) marker.mark(node)
}

/** The activation's method that sees what the function returns. */
export function returnHook({ async, generator }: FunctionNode): string | undefined {
  if (generator) return async ? 'wait' : undefined
  return async ? 'result' : 'returns'
}

class Marker {
  readonly #fn: FunctionNode
  readonly #name: string
  readonly #edits: Edits
  /** The labels of each statement, which must stay next to it. */
  readonly #labels = new Map<ast.Node, ast.LabeledStatement[]>()
  readonly #loopHeads = new Set<ast.Node | null>()
  #resources = 0

  constructor(fn: FunctionNode, name: string, edits: Edits) {
    this.#fn = fn
    this.#name = name
    this.#edits = edits
  }

  mark(node: ast.Node): void {
    if (node.type === 'ReturnStatement') this.#markReturn(node)
    if (!this.#fn.async && !this.#fn.generator) return

    if (node.type === 'AwaitExpression') this.#markPause(node, 'wait')
    else if (node.type === 'YieldExpression') this.#markYield(node)
    else if (node.type === 'TryStatement') this.#markTry(node)
    else if (node.type === 'ForOfStatement') this.#markLoop(node)
    else if (node.type === 'ForStatement') this.#markCountingLoop(node)
    else if (node.type === 'VariableDeclaration') this.#markUsing(node)
    else if (node.type === 'LabeledStatement') {
      this.#labels.set(node.body, [...(this.#labels.get(node) ?? []), node])
    }
  }

  #markReturn({ argument, start, end }: ast.ReturnStatement): void {
    const hook = returnHook(this.#fn)
    if (!argument || !hook) return
    const hasSemicolon = this.#edits.code[end - 1] === ';' && argument.end < end
    const [last, close] = hasSemicolon ? [end - 1, '))'] : [end, '));']
    this.#edits.wrap(start + 'return'.length, last, ` ${this.#name}.${hook}((`, close)
  }

  /** `await` and `yield` are equally long. */
  #markPause({ start, end }: ast.Node, hook: string): void {
    this.#edits.wrap(start, end, `${this.#name}.resume(`, ')')
    this.#edits.wrap(start + 'await'.length, end, ` ${this.#name}.${hook}(`, ')')
  }

  #markYield(node: ast.YieldExpression): void {
    const { start, end, argument, delegate } = node
    const { code } = this.#edits
    const [name, { async }] = [this.#name, this.#fn]

    if (delegate) {
      const star = findToken(code, start + 'yield'.length, '*')
      this.#edits.wrap(start, end, `${name}.resume(`, ')')
      this.#edits.wrap(star + 1, end, ` ${name}.iterate(`, `, ${async})`)
    } else if (argument) {
      this.#markPause(node, async ? 'wait' : 'suspend')
    } else {
      // A line break ends a bare `yield`, but would not end the call around it.
      const wouldContinue = /[([`+\-/<]/.test(code[tokenAfter(code, end)])
      this.#edits.wrap(
        start,
        end,
        `${name}.resume(`,
        ` ${name}.suspend())${wouldContinue ? ';' : ''}`,
      )
    }
  }

  /** A rejection, or a generator's `throw` or `return`, comes back here and not to the pause. */
  #markTry({ handler, finalizer }: ast.TryStatement): void {
    for (const block of [handler?.body, finalizer]) {
      if (block) this.#edits.after(block.start + 1, `${UNCOUNTED}${this.#name}.resume();`)
    }
  }

  #markLoop(loop: ast.ForOfStatement): void {
    const { left, right, body } = loop
    const name = this.#name
    let prologue = ''

    if (loop.await) {
      const { start } = this.#labels.get(loop)?.[0] ?? loop
      this.#edits.wrap(start, loop.end, 'try{', `}finally{${UNCOUNTED}${name}.resume()}`)
      this.#edits.wrap(right.start, right.end, ` ${name}.iterate((`, '), true)')
      prologue = `${UNCOUNTED}${name}.resume();`
    }
    this.#loopHeads.add(left)
    if (isAwaitUsing(left)) {
      this.#edits.replace(left.start, left.declarations[0].start, 'const ')
      prologue += `${this.#disposalOf(left.declarations[0])};`
    }
    // After a rejection, the iterator is closed before any `catch` runs.
    this.#edits.wrap(
      body.start,
      body.end,
      `{${prologue}try{`,
      `}finally{${UNCOUNTED}${name}.resume()}}`,
    )
  }

  /** A loop's head has no room for statements, so its `await using` goes before the loop. */
  #markCountingLoop(loop: ast.ForStatement): void {
    const { init } = loop
    if (!isAwaitUsing(init)) return
    const labels = this.#labels.get(loop) ?? []
    const start = (labels[0] ?? loop).start
    const head = labels.map(({ label }) => `${label.name}: `).join('')

    this.#edits.wrap(start, loop.end, '{', '}')
    this.#edits.replace(start, init.start, ' ')
    this.#markAwaitUsing(init)
    this.#edits.after(init.end, `${head}for (`)
    this.#loopHeads.add(init)
  }

  #markUsing(node: ast.VariableDeclaration): void {
    if (this.#loopHeads.has(node)) return
    if (node.kind === 'await using') this.#markAwaitUsing(node)
    if (node.kind !== 'using') return

    // After a rejection, resources are disposed of before any `catch` runs, the last one first.
    const { end } = node.declarations.at(-1)!
    const resumption = `${this.#name}_${++this.#resources} = ${this.#name}.resumption()`
    this.#edits.wrap(node.start, end, '', `, ${resumption}`)
  }

  /** Each resource becomes a constant, and is disposed of through the activation. */
  #markAwaitUsing(node: ast.VariableDeclaration): void {
    const { declarations } = node
    const { code } = this.#edits
    this.#edits.replace(node.start, declarations[0].start, 'const ')

    for (const declarator of declarations) {
      const disposal = `;${this.#disposalOf(declarator)};`
      if (declarator === declarations.at(-1)) {
        this.#edits.wrap(node.start, node.end, '', disposal)
      } else {
        const comma = findToken(code, declarator.end, ',')
        this.#edits.replace(comma, comma + 1, `${disposal}const `)
      }
    }
  }

  #disposalOf({ id }: ast.VariableDeclarator): string {
    const name = this.#name
    const held = `${name}_${++this.#resources}`
    const resource = `${name}.resource(${(id as ast.BindingIdentifier).name})`
    return `using ${held}a = ${name}.resumption();await using ${held}b = ${resource}`
  }
}

function isAwaitUsing(
  node: ast.Node | null,
): node is ast.VariableDeclaration & { kind: 'await using' } {
  return node?.type === 'VariableDeclaration' && node.kind === 'await using'
}
