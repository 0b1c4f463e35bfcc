/** Runs instrumented code in a realm of its own: with Node's async context, or as a browser does. */
import { AsyncLocalStorage } from 'node:async_hooks'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { transformSync } from 'esbuild'
import { repository } from '../../../../test/support/project.ts'
import { instrument } from '../../src/instrument/index.ts'

export const PLATFORMS = ['node', 'browser'] as const
export type Platform = (typeof PLATFORMS)[number]

/** Node 20 has no `using`. Nothing else is lowered, so the engine's own timing is tested. */
const toCommonJs = (code: string) =>
  transformSync(code, { loader: 'ts', format: 'cjs', supported: { using: false } }).code

const RUNTIME = toCommonJs(
  readFileSync(join(repository, 'packages/unplugin-sage/dist/instrumented-runtime.js'), 'utf8'),
)

/** `@sage A::run` names an operation, and a name without `::` a class, or a context if it ends so. */
export function instrumented(code: string, file = 'main.ts') {
  const kindOf = (id: string) => {
    if (id.includes('::')) return 'operation'
    return id.endsWith('Context') ? 'context' : 'class'
  }
  const output = instrument(file, code, {
    resolve: (id) => ({ kind: kindOf(id), id }),
    hooksModule: 'hooks',
    canRequire: true,
    alwaysFollow: true,
  })
  return output?.toString() ?? code
}

export function createRealm(platform: Platform, envelopes: object = {}) {
  const process =
    platform === 'node' ? { getBuiltinModule: () => ({ AsyncLocalStorage }) } : undefined
  const globals = { process, setTimeout, queueMicrotask }
  // oxlint-disable-next-line typescript/no-explicit-any -- the modules are the tests' own texts
  const modules: Record<string, any> = {}

  function load(name: string, code: string, isCompiled = false) {
    const module = { exports: {} }
    const wrapped = `(function (module, exports, require) {"use strict";${isCompiled ? code : toCommonJs(code)}\n})`
    runInNewContext(wrapped, globals)(module, module.exports, (id: string) => modules[id])
    return (modules[name] = module.exports) as (typeof modules)[string]
  }

  const runtime = load('unplugin-sage/runtime', RUNTIME, true)
  modules.hooks = { hooks: runtime.install({ name: 'test', envelopes }) }
  return { load, runtime }
}

interface Entry {
  enter?: number
  parent?: number | null
  operation?: string
  cached?: boolean
  revalidation?: boolean
  unknownCaller?: boolean
}

/** Each call as its stack, such as `A::run > B::load`. An unknown caller is `?`. */
export function stacksIn(trace: Entry[]) {
  const stacks = new Map<number | null | undefined, string>()
  for (const { enter, parent, operation, cached, revalidation, unknownCaller } of trace) {
    if (enter === undefined) continue
    const name = `${operation}${cached ? ' (cached)' : ''}${revalidation ? ' (again)' : ''}`
    stacks.set(enter, [unknownCaller ? '?' : stacks.get(parent), name].filter(Boolean).join(' > '))
  }
  return [...stacks.values()]
}

export function envelope(parts: object = {}) {
  return { reads: [], creates: [], invokes: [], forbids: [], dispatches: [], ...parts }
}

/** An envelope that permits these calls. */
export const may = (...targets: string[]) =>
  envelope({ invokes: [{ targets, sameReceiver: false }] })
