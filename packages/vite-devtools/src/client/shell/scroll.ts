import type { Visit } from '../state/visits.ts'

const INPUTS = ['wheel', 'pointerdown', 'keydown'] as const

/** Scrolls to where the visit was, and notes where it goes. Gives a function that stops both. */
export function followScroll(main: HTMLElement, visit: Visit): () => void {
  const stop = new AbortController()
  const { signal } = stop
  // A page grows as its answers arrive, so the position is held until the user takes over.
  const growth = new MutationObserver(hold)
  let heldAt: number | undefined

  function hold(): void {
    main.scrollTop = visit.top
    heldAt = main.scrollTop
  }
  function release(): void {
    heldAt = undefined
    growth.disconnect()
    main.style.overflowAnchor = ''
  }
  function note(): void {
    if (main.scrollTop === heldAt) return
    release()
    visit.top = main.scrollTop
  }

  // The browser would keep still whatever happened to be in sight before the page was whole.
  main.style.overflowAnchor = 'none'
  growth.observe(main, { childList: true, subtree: true, attributes: true })
  hold()
  if (visit.top === 0) release()
  for (const input of INPUTS) addEventListener(input, release, { signal })
  // A scroll event comes a frame late, and a click may come before it.
  for (const event of ['scroll', 'click']) main.addEventListener(event, note, { signal })
  return () => {
    release()
    stop.abort()
  }
}
