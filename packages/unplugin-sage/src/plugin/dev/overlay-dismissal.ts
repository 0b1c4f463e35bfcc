/** A fault is sent again after each hot update, and only the page knows that it was dismissed. */
import type { Plugin } from 'vite'

export interface Showing {
  /** The same for as long as the fault is. */
  readonly sageShowing: string
}

const VITE_CLIENT = /\/dist\/client\/client\.mjs(?:\?|$)/

/** It ends Vite's own client, the one script that every page of a dev server has. */
const KEEP_DISMISSED = `
if ('document' in globalThis) {
  const hot = createHotContext('/@sage/overlay')
  const key = 'unplugin-sage:dismissed'
  const overlay = () => document.querySelector('vite-error-overlay')
  // A sandboxed frame throws at the mere mention of storage.
  const store = (use) => { try { return use(sessionStorage) } catch {} }
  let showing
  let dismissed = store((storage) => storage.getItem(key))
  store((storage) => storage.removeItem(key))

  for (const type of ['click', 'keydown']) {
    addEventListener(type, () => {
      const before = overlay() && showing
      if (before) setTimeout(() => { if (!overlay()) dismissed = before })
    }, true)
  }
  const closer = new MutationObserver(() => {
    if (!overlay()) return
    closer.disconnect()
    overlay().close()
  })
  hot.on('vite:error', ({ sageShowing }) => {
    showing = sageShowing
    if (showing && showing === dismissed) closer.observe(document.body, { childList: true })
    else closer.disconnect()
  })
  // A reload that the user asks for shows the fault again. One that an edit causes does not.
  hot.on('vite:beforeFullReload', () => {
    if (dismissed) store((storage) => storage.setItem(key, dismissed))
  })
}
`

export function overlayDismissalPlugin(): Plugin {
  return {
    name: 'unplugin-sage:overlay',
    apply: 'serve',
    transform(code, id) {
      if (!VITE_CLIENT.test(id) || !code.includes('function createHotContext(')) return undefined
      return { code: code + KEEP_DISMISSED, map: null }
    },
  }
}
