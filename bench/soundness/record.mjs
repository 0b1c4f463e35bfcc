// Runs a project's tests in an instrumented copy, to learn which function runs below which.
import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import MagicString from 'magic-string'
import { git } from '../boundaries/applications.mjs'
import { copyWithoutCaches } from '../install.mjs'
import { inScratchFolder } from '../measure.mjs'
import { isFunction, namesOf, nodesOf, placesIn } from './syntax.mjs'

const RECORDER = fileURLToPath(new URL('record-calls.cjs', import.meta.url))
const SOURCE = /(?<!\.d)\.[cm]?[jt]sx?$/
const TEST = /\.(test|spec)\.|(^|\/)(tests?|__tests__|__mocks__|fixtures)\//

/**
 * Gives `functions`, each with the places of its names, and `pairs` of positions in that list. A
 * pair is `handedIn` if, each time, a test's function or an argument of the upper one led to it.
 */
export function record(project, [command, ...args]) {
  return inScratchFolder((scratch) => {
    const [cwd, log] = [join(scratch, 'project'), join(scratch, 'pairs')]
    copyWithoutCaches(project, cwd)
    symlinkSync(join(project, 'node_modules'), join(cwd, 'node_modules'))

    // Ids start at 1, since 0 has no sign.
    const functions = [null]
    for (const file of git(project, 'ls-files', '-z').split('\0')) {
      if (!SOURCE.test(file)) continue
      const path = join(cwd, file)
      writeFileSync(path, instrument(file, readFileSync(path, 'utf8'), functions))
    }

    const preload = `--require ${JSON.stringify(RECORDER)}`
    const env = { ...process.env, SAGE_PAIRS_FILE: log, NODE_OPTIONS: preload }
    const { status, error } = spawnSync(command, args, { cwd, env, stdio: 'inherit' })
    if (error) throw error
    if (status !== 0) console.log('Some tests failed. What they ran still counts.')
    return { functions, pairs: readPairs(readFileSync(log, 'utf8')) }
  })
}

function readPairs(log) {
  const pairs = new Map()
  for (const line of log.split('\n').filter(Boolean)) {
    const [upper, lower, how, stack] = line.split(' ')
    const pair = {
      upper: Number(upper),
      lower: Number(lower),
      handedIn: how === 'handed',
      stack: stack.split(',').map((id) => Math.abs(Number(id))),
    }
    const key = `${upper} ${lower}`
    if (upper !== lower && pairs.get(key)?.handedIn !== false) pairs.set(key, pair)
  }
  return [...pairs.values()]
}

function instrument(file, text, functions) {
  const code = new MagicString(text)
  const { placeOf } = placesIn(text)
  // Outer nodes come first, so each wrapping goes inside the earlier ones.
  function wrap(start, end, before, after) {
    if (start === end) return code.appendLeft(start, before + after)
    return code.appendRight(start, before).prependLeft(end, after)
  }
  const wrapNode = ({ start, end }, before, after) => wrap(start, end, before, after)

  for (const node of nodesOf(file, text)) {
    if (isFunction(node)) {
      const names = namesOf(node).map(({ start }) => placeOf(start))
      const id = (TEST.test(file) ? -1 : 1) * functions.length
      functions.push({ file, line: placeOf(node.start).line, names })

      const { body, params, generator } = node
      const args = params.flatMap(boundNames).join()
      const enter = `const $frame = globalThis.process.recordCall(${id}, [${args}], ${generator});`
      const leave = '} finally { $frame.leave() }'
      if (node.expression) {
        // The body's span leaves out its parentheses.
        const start = text.lastIndexOf('=>', body.start) + 2
        wrap(start, node.end, `{ ${enter} try { return (`, `) ${leave} }`)
      } else {
        // esbuild assigns parameter properties wrongly if `super()` is inside a `try`.
        const first = params.some(({ type }) => type === 'TSParameterProperty')
          ? body.body.find(({ expression }) => expression?.callee?.type === 'Super')
          : undefined
        code.appendLeft(body.start + 1, enter)
        wrap(first?.end ?? body.start + 1, body.end - 1, '; try {', leave)
      }
    } else if (!isInFunction(node)) continue
    else if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') {
      wrapNode(node, '$frame.resume(', node.argument ? ')' : ' $frame.leave())')
      if (node.argument) wrapNode(node.argument, ' $frame.leave((', '))')
    } else if (node.type === 'ForOfStatement' && node.await) {
      wrapNode(node.parent.label ? node.parent : node, '{', '; $frame.resume() }')
      wrapNode(node.right, '$frame.leave(', ')')
      wrapNode(node.body, '{ $frame.resume(); try {', '} finally { $frame.leave() } }')
    } else if (node.parent.type === 'CatchClause' || node.parent.finalizer === node) {
      // A rejection comes back here, and not where it was awaited.
      if (node.type === 'BlockStatement') code.appendLeft(node.start + 1, '$frame.resume();')
    }
  }
  return text.startsWith('#!') ? code.toString() : `// @ts-nocheck\n${code.toString()}`
}

function isInFunction(node) {
  while (node && !isFunction(node)) node = node.parent
  return Boolean(node)
}

function boundNames(node) {
  if (!node) return []
  if (node.type === 'Identifier') return node.name === 'this' ? [] : [node.name]
  const inner = node.parameter ?? node.left ?? node.argument ?? node.value
  return (node.properties ?? node.elements ?? [inner]).flatMap(boundNames)
}
