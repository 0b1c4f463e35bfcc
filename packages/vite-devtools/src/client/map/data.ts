import { batch, signal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import type { MapCode, MapFiles } from '../../shared/map/data.ts'
import { lookUp, round } from '../state/lookups.ts'
import { modelState } from '../state/project.ts'
import { route } from '../state/router.ts'

export const mapFiles = signal<MapFiles>()
export const mapCode = signal<MapCode>()
/** The last request had no answer. */
export const hasFailed = signal(false)

let askedIn: object | undefined
let isAsking = false

/** Keeps the signals up to date for as long as the component is on screen. */
export function useMapData(): void {
  useEffect(() => void refresh(), [round.value])
}

async function refresh(): Promise<void> {
  // While the model is broken it has no parts and no breaches, and the map should hold still.
  const holdsStill = (): boolean => modelState.peek() === 'stale' && mapFiles.peek() !== undefined
  if (isAsking) return
  isAsking = true
  // A burst of edits costs two rounds.
  while (askedIn !== round.peek() && !holdsStill()) {
    askedIn = round.peek()
    const files = await lookUp('mapFiles', {})
    if (holdsStill()) break
    // The server follows the calls while this page draws the imports, if it has those to draw.
    const asked = files && lookUp('mapCode', {})
    if (files && route.peek().params.get('edges') !== 'calls') mapFiles.value = files
    const code = await asked
    batch(() => {
      if (files) mapFiles.value = files
      if (code) mapCode.value = code
    })
    hasFailed.value = !code
  }
  isAsking = false
}
