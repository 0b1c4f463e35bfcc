// Preloaded into every process of a test run. It keeps a stack of the instrumented functions, and
// writes `UPPER LOWER HOW` the first time that one function runs below another in each way.
const { openSync, writeSync } = require('node:fs')
const { isGeneratorObject, isProxy } = require('node:util').types

const output = openSync(process.env.SAGE_PAIRS_FILE, 'a')
const written = new Set()
/** How deep into plain objects and arrays an argument is searched for functions, and how wide. */
const [DEPTH, WIDTH] = [2, 32]
/** A generator object does not tell its function, so it stands for any that its receiver resumes. */
const SOME_GENERATOR = 'generator'
const generators = new Set()

/** Calls with the same stack share a context, so its pairs are listed once. */
const newContext = (parent, id, given) => ({ parent, id, given, children: new Map() })
let current = newContext()

function contextBelow(parent, id, given) {
  const key = given.length > 0 ? `${id} ${given.join()}` : id
  let context = parent.children.get(key)
  if (!context) {
    parent.children.set(key, (context = newContext(parent, id, given)))
    if (!isTest(id)) writePairs(context)
  }
  return context
}

/** The functions of test files have negative ids. */
const isTest = (id) => id < 0

function writePairs(lower) {
  const below = [lower.id]
  for (let upper = lower.parent; upper.parent; upper = upper.parent) {
    const isHandedIn =
      below.some((id) => isTest(id) || upper.given.includes(id)) ||
      (upper.given.includes(SOME_GENERATOR) && below.some((id) => generators.has(id)))
    const pair = `${upper.id} ${lower.id} ${isHandedIn ? 'handed' : 'own'}`
    if (!isTest(upper.id) && !written.has(pair)) {
      written.add(pair)
      writeSync(output, `${pair} ${below.join()}\n`)
    }
    below.unshift(upper.id)
  }
}

const ids = new WeakMap()

function idOf(fn) {
  if (!ids.has(fn)) {
    const text = Function.prototype.toString.call(fn)
    ids.set(fn, text.startsWith('class') ? undefined : /recordCall\((\d+e?\d*)/.exec(text)?.[1])
  }
  return Number(ids.get(fn))
}

/** It runs no getter and no trap, since those are the program's own calls. */
function collectFunctions(value, depth, found) {
  if (typeof value === 'function') {
    if (idOf(value) && !found.includes(idOf(value))) found.push(idOf(value))
  } else if (isGeneratorObject(value)) found.push(SOME_GENERATOR)
  else if (depth >= 0 && typeof value === 'object' && value !== null && isPlain(value)) {
    for (const key of Object.keys(value).slice(0, WIDTH)) {
      collectFunctions(Object.getOwnPropertyDescriptor(value, key).value, depth - 1, found)
    }
  }
  return found
}

function isPlain(value) {
  if (isProxy(value)) return false
  const prototype = Object.getPrototypeOf(value)
  return Array.isArray(value) || !prototype || !Object.getPrototypeOf(prototype)
}

class Frame {
  #context
  #isGenerator
  /** What ran when it was last entered. Absent while it waits. */
  #outer

  constructor(context, isGenerator) {
    this.#context = context
    this.#isGenerator = isGenerator
    this.#outer = current
    current = context
  }

  leave(value) {
    current = this.#outer ?? current
    this.#outer = undefined
    return value
  }

  /** After `await` it is still below its callers. A generator is below whoever resumes it. */
  resume(value) {
    if (!this.#outer) {
      const { id, given } = this.#context
      this.#outer = current
      if (this.#isGenerator) this.#context = contextBelow(current, id, given)
    }
    current = this.#context
    return value
  }
}

// Test runners give their sandboxes new globals, but keep or copy `process`.
process.recordCall = (id, args, isGenerator) => {
  if (isGenerator) generators.add(id)
  return new Frame(contextBelow(current, id, collectFunctions(args, DEPTH, [])), isGenerator)
}
