import type { Visit } from '../state/visits.ts'

const INPUTS = ['wheel', 'pointerdown', 'keydown'] as const

/** Scrolls to where the visit was, and notes where it goes. Gives a function that stops both. */
export function followScroll(main: HTMLElement, visit: Visit): () => void {
  const stop = new AbortController()
  const { signal } = stop
  // A page grows as its answers arrive, so it may not be long enough at first.
  const growth = new MutationObserver(restore)
  let isRestoring = true

  function restore(): void {
    main.scrollTop = visit.top
    if (Math.abs(main.scrollTop - visit.top) < 1) settle()
  }
  function settle(): void {
    isRestoring = false
    growth.disconnect()
  }
  function note(): void {
    if (!isRestoring) visit.top = main.scrollTop
  }

  growth.observe(main, { childList: true, subtree: true, attributes: true })
  restore()
  for (const input of INPUTS) addEventListener(input, settle, { signal })
  // A scroll event comes a frame late, and a click may come before it.
  for (const event of ['scroll', 'click']) main.addEventListener(event, note, { signal })
  return () => {
    settle()
    stop.abort()
  }
}
