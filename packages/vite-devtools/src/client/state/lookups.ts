/** Data that a page asks for when it needs it. */
import { computed, type Signal, signal } from '@preact/signals'
import type { Unit } from '@unplugin-sage/core/model'
import { useEffect } from 'preact/hooks'
import { type CallMap, functionsIn } from '../../shared/functions/call-map.ts'
import {
  CALL_MAP_PATH,
  FUNCTION_LOOKUPS,
  type FunctionLookups,
} from '../../shared/functions/lookups.ts'
import { lookupPath, type Lookups } from '../../shared/protocol.ts'
import { connection, listen } from './connection.ts'
import { modelState, project } from './project.ts'
import { route } from './router.ts'

type Answer<Name extends keyof Lookups> = Lookups[Name]['answer']

const MOST_REMEMBERED = 200

let exported = new Map<string, unknown>()
listen('answers', (answers) => (exported = new Map(answers)))

/** Why a request of this round failed, if one did. */
export const failure = signal<string>()

const attempts = signal(0)

/** Another object whenever everything is to be asked for again: after an edit, or a failure. */
export const round = computed(() => ({ project: project.value, attempt: attempts.value }))
round.subscribe(() => (failure.value = undefined))

export function retry(): void {
  if (failure.peek()) attempts.value = attempts.peek() + 1
}
computed(() => route.value.path).subscribe(retry)

/** Gives `null` if there is no such thing, and `undefined` if the request failed. */
export async function lookUp<Name extends keyof Lookups>(
  name: Name,
  params: Lookups[Name]['params'],
): Promise<Answer<Name> | null | undefined> {
  const path = lookupPath(name, params)
  if (connection.peek() === 'exported') {
    return ((exported.get(path) ?? workOut(name, params)) as Answer<Name>) ?? null
  }
  return request(path, {}, (response) => response.json())
}

/** An exported file cannot hold an answer for each pair of functions, so it holds their calls. */
function workOut(name: string, params: object): unknown {
  const map = exported.get(CALL_MAP_PATH) as CallMap | undefined
  if (!map || !Object.hasOwn(FUNCTION_LOOKUPS, name)) return undefined
  return FUNCTION_LOOKUPS[name as keyof FunctionLookups](functionsIn(map), params)
}

/** A failure is shown above the page. */
export async function request<Result>(
  path: string,
  options: RequestInit,
  read: (response: Response) => Promise<Result>,
): Promise<Result | null | undefined> {
  const askedIn = round.peek()
  let reason = 'The server did not answer.'
  try {
    const response = await fetch(path, options)
    if (response.status === 404) return null
    reason = `The server's answer was no use (status ${response.status}).`
    if (response.ok) return await read(response)
  } catch {
    // `reason` says how far it came.
  }
  if (askedIn === round.peek()) failure.value = reason
  return undefined
}

interface Remembered {
  readonly answer: Signal<unknown>
  askedIn?: object
}

/** A page that is visited again has its old answers at once, and so its old height. */
const remembered = new Map<string, Remembered>()

function recall(path: string): Remembered {
  const entry = remembered.get(path) ?? { answer: signal(exported.get(path)) }
  remembered.delete(path)
  remembered.set(path, entry)
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!)
  return entry
}

/**
 * An answer that is asked for again after each edit: `undefined` until there is one, and `null` if
 * there is no such thing. Without `params`, nothing is asked.
 */
export function useLookup<Name extends keyof Lookups>(
  name: Name,
  params: Lookups[Name]['params'] | undefined,
): Answer<Name> | null | undefined {
  const entry = params && recall(lookupPath(name, params))
  const now = round.value

  useEffect(() => {
    if (!entry || entry.askedIn === now) return
    entry.askedIn = now
    void lookUp(name, params).then((answer) => {
      if (entry.askedIn === now && answer !== undefined) entry.answer.value = answer
    })
  }, [entry, now])

  return entry?.answer.value as Answer<Name> | null | undefined
}

/** What the source says about a unit. While the model is stale, it is as old as that. */
export function useAbout<Name extends 'code' | 'usage'>(
  name: Name,
  unit: Unit | undefined,
): Answer<Name> | undefined {
  const hasCode = project.value?.coverage !== undefined || modelState.value === 'stale'
  return (
    useLookup(name, unit && hasCode ? { id: unit.id, kind: unit.kind } : undefined) ?? undefined
  )
}
