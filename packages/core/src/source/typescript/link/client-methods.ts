/** The origin of a client's method where it is not called by its name. */
import { NO_SYMBOL } from '../../facts.ts'
import type { Origin } from '../../links.ts'
import { ANY_MEMBER, type Term, type TermId } from '../terms.ts'
import { valueOf } from './term-values.ts'
import { commonTrail, memberTrail, trailOf } from './trails.ts'
import type { Trail, Unit, Value } from './types.ts'
import { plain } from './values.ts'

/** These clients have nothing but methods. */
const CLIENT_METHOD =
  /^(?:(?:axios|ky|got|ofetch)\.(?:.*\.)?(?:create|extend)|@connectrpc\/connect\.\w*Client|openapi-fetch)\.[^.]+$/

const ASKS = /^(?:fetch|find|get|list|load|query|read)(?![a-z])(?!.*Client$)/
/** How the names of methods begin. */
const VERB =
  /^(?:add|cancel|clear|close|connect|create|delete|destroy|disconnect|download|emit|execute|fetch|find|flush|get|insert|invoke|list|load|patch|post|publish|put|read|refetch|refresh|remove|reset|run|save|send|set|submit|subscribe|track|update|upload|upsert|write)(?![a-z])/

/**
 * For a member of a package's object that is handed on, as in `useMutation({ mutationFn: client.update })`.
 * The package's types are not read, so only its place and its names tell a method from data.
 */
export function handedMethodOf(
  unit: Unit,
  id: TermId,
  isCallback: boolean,
): { origin: Origin; isSure: boolean } | undefined {
  const trail = trailOf(valueOf(unit, id))
  if (!trail || trail.stage === 'named' || trail.members === 0) return undefined
  const { origin, members } = trail
  const name = origin.path.at(-1)!
  // A package may state the type of props, but the handlers in them are not its own.
  if (origin.kind !== 'package' || (!origin.madeBy && /^on[A-Z]/.test(name))) return undefined
  if (isCallback || (members === 1 && CLIENT_METHOD.test(origin.path.join('.')))) {
    return { origin, isSure: true }
  }
  const mayBeMethod = VERB.test(name) || (members === 1 && isOfClient(unit, unit.terms[id]))
  return mayBeMethod ? { origin, isSure: false } : undefined
}

/** A client is kept by a module or an object. What a function's variable holds is mostly an answer. */
function isOfClient(unit: Unit, term: Term): boolean {
  const holder = term.is === 'member' ? valueOf(unit, term.of) : undefined
  if (holder?.kind !== 'held' || holder.term.symbol === undefined) return false
  const { kind, parent } = holder.unit.facts.symbols[holder.term.symbol]
  const { path, madeBy } = trailOf(holder)?.origin ?? {}
  // In `await client.getUser()`, a method gave it, and no factory of the package.
  const isAnswer = path && path.length > 2 && ASKS.test(path.at(-1)!)
  return (
    madeBy !== undefined &&
    !isAnswer &&
    (kind === 'field' || (kind === 'variable' && parent === NO_SYMBOL))
  )
}

/** For `client[method]()`, and for `table[key]()` where the table lists a client's methods. */
export function originOfAnyMember(object: Value): Origin | undefined {
  const trail = memberTrail(trailOf(object), ANY_MEMBER) ?? trailOfEntries(plain(object))
  return trail?.origin.kind === 'package' ? trail.origin : undefined
}

/** Value flow follows a package's own exports through a table, but not the parts of what it made. */
function trailOfEntries(table: Value): Trail | undefined {
  if (table.kind !== 'instance') return undefined
  const { form, members, open } = table.term
  if (form !== 'object' || open || members.length === 0) return undefined

  const trail = members.map((id) => trailOf(valueOf(table.unit, id))).reduce(commonTrail)
  return trail && trail.stage !== 'named' && trail.members > 0 ? trail : undefined
}
