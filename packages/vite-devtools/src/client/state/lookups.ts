/** Data that a page asks for when it needs it. */
import { type Signal, signal } from '@preact/signals'
import type { Unit } from '@unplugin-sage/core/model'
import { useEffect } from 'preact/hooks'
import { lookupPath, type Lookups, type ProjectMessage } from '../../shared/protocol.ts'
import { connection, listen } from './connection.ts'
import { modelState, project } from './project.ts'

const MOST_REMEMBERED = 200

let exported = new Map<string, unknown>()
listen('answers', (answers) => (exported = new Map(answers)))

/** Gives `undefined` if there is no answer, or no server. */
export async function lookUp<Name extends keyof Lookups>(
  name: Name,
  params: Lookups[Name]['params'],
): Promise<Lookups[Name]['answer'] | undefined> {
  const path = lookupPath(name, params)
  if (connection.peek() === 'exported') return exported.get(path) as Lookups[Name]['answer']
  try {
    const response = await fetch(path)
    return response.ok ? await response.json() : undefined
  } catch {
    return undefined
  }
}

interface Remembered {
  readonly answer: Signal<unknown>
  /** The state of the project in which it was last asked for. */
  askedAt?: ProjectMessage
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

/** What the source says about a unit, asked for again after each edit. */
export function useAbout<Name extends 'code' | 'usage'>(
  name: Name,
  unit: Unit | undefined,
): Lookups[Name]['answer'] | undefined {
  const key = { id: unit?.id ?? '', kind: unit?.kind ?? '' }
  const entry = recall(lookupPath(name, key))
  const now = project.value

  useEffect(() => {
    // While the model is broken no code is checked, and the page should hold still.
    if (!unit || entry.askedAt === now || modelState.peek() === 'stale') return
    entry.askedAt = now
    if (!now?.coverage) return void (entry.answer.value = undefined)

    void lookUp(name, key).then((answer) => {
      if (entry.askedAt === now && connection.peek() !== 'lost') entry.answer.value = answer
    })
  }, [entry, now])

  return entry.answer.value as Lookups[Name]['answer'] | undefined
}
