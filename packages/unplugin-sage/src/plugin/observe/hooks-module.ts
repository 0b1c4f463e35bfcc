/** The two modules that instrumented code imports. Neither needs anything from `node_modules`. */
import { readFile } from 'node:fs/promises'
import type { Model } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import { ContractWriter } from '../../generate/contract-writer.ts'
import { frozen, literal, table } from '../../generate/literals.ts'
import { RUNTIME_ID } from '../ids.ts'

/** The build puts it beside the plugin's chunks. */
export function readRuntime(): Promise<string> {
  return readFile(new URL(/* @vite-ignore */ 'instrumented-runtime.js', import.meta.url), 'utf8')
}

export interface Serving {
  /** Where the calls go. Under Vitest there is none, and only `observe` records. */
  readonly channel?: string
}

/** An invalid model gives a module too, so that the program runs on, unobserved. */
export function generateHooksModule(snapshot: Snapshot, serving: Serving | undefined): string {
  const { model, settings } = snapshot
  const obstacle = obstacleIn(snapshot)
  const installation = JSON.stringify({
    name: serving ? (serving.channel ?? 'test') : [...model.crates.keys()].sort().join(' '),
    obstacle,
    live: serving?.channel ? { roots: settings.roots } : undefined,
  })
  const { lists, envelopes } = obstacle ? { lists: '', envelopes: 'void 0' } : writeEnvelopes(model)
  const hot = serving?.channel ? ', import.meta.hot' : ''

  return `import { install } from "${RUNTIME_ID}";
export { createSession, formatTrace, observe, observeSignals } from "${RUNTIME_ID}";
${lists}
export const hooks = install({ ...${installation}, envelopes: ${envelopes} }${hot});
${hot && 'if (import.meta.hot) import.meta.hot.accept();'}
`
}

/** Why no call can be observed, if none can. */
function obstacleIn({ results, diagnostics, settings, code }: Snapshot): string | undefined {
  if (settings.instrument === false) return 'the `instrument` setting is off'
  if (results.model !== 'passed') {
    const [{ file, line, message }] = diagnostics
    return `the model is invalid: ${file ? `${file}:${line}: ` : ''}${message}`
  }
  return code ? undefined : 'no source file has an annotation'
}

/** The contracts without their prose. */
function writeEnvelopes(model: Model): { lists: string; envelopes: string } {
  const writer = new ContractWriter(model)
  const entries = model.operations.map((operation) => {
    const { reads, creates, dispatches, invokes, forbids } = writer.contract(operation)
    const envelope = literal({ invokes, forbids, reads, creates, dispatches })
    return [operation.id, `${envelope}\n`] as const
  })
  return { lists: writer.prelude(), envelopes: frozen(table(entries)) }
}
