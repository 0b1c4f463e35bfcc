import type { Origin } from '../links.ts'

/** Those that need no `node:`. Listed here, so that the graph is the same on every version of Node. */
const STANDARD_MODULES = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram
   diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks
   process punycode querystring readline repl stream string_decoder sys timers tls trace_events tty
   url util v8 vm wasi worker_threads zlib`.split(/\s+/),
)

const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/

/**
 * The package or standard module that a specifier names, with its subpaths. Paths, aliases such as
 * `#db` and virtual modules name none.
 */
export function originOfSpecifier(written: string): Origin | undefined {
  const specifier = written.replace(/\?.*$/s, '')
  if (specifier.startsWith('node:')) {
    return { kind: 'standard', path: specifier.slice('node:'.length).split('/') }
  }
  if (specifier === 'bun' || specifier.startsWith('bun:')) {
    return { kind: 'standard', path: specifier.split(/[:/]/) }
  }

  const name = PACKAGE_NAME.exec(specifier)?.[0]
  if (name === undefined) return undefined

  const subpaths = specifier.slice(name.length).split('/').filter(Boolean)
  // `buffer/` is the way to ask for the package that has a standard module's name.
  const isStandard = STANDARD_MODULES.has(name) && !specifier.endsWith('/')
  return { kind: isStandard ? 'standard' : 'package', path: [name, ...subpaths] }
}
