/** The keyboard must never be sent back to the top of the document. */

/** Also takes an element that is no control, without making it a stop for Tab. */
export function moveFocus(element: Element | null | undefined): void {
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return
  if (element.tabIndex < 0) element.tabIndex = -1
  element.focus({ preventScroll: true })
}

/** When a control is removed or disabled under the focus, what was around it takes over. */
export function keepFocus(): void {
  let trail: Element[] = []
  const isUsable = (element: Element): boolean =>
    element.isConnected && !element.matches(':disabled') && element.getClientRects().length > 0

  addEventListener('focusin', (event) => {
    trail = event.composedPath().filter((target) => target instanceof Element)
  })
  // A click on plain text takes the focus away on purpose.
  addEventListener('pointerdown', ({ target }) => {
    if (!trail[0]?.contains(target as Node)) trail = []
  })

  new MutationObserver(() => {
    const [last] = trail
    const isDropped = [last, document.body].includes(document.activeElement!)
    if (!last || !isDropped || !document.hasFocus() || isUsable(last)) return
    const around = trail.find(isUsable)
    const main = document.querySelector('main')
    moveFocus(main && around?.contains(main) ? main : around)
  }).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ['disabled', 'hidden'],
  })
}
