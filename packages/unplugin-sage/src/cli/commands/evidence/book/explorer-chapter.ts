/**
 * The explorer as a chapter. It travels inside the chapter's text, because a preprocessor can add
 * no file to the output, and one written beside the sources would start `mdbook serve` again.
 */
import type { Chapter } from './protocol.ts'

export const EXPLORER_PATH = 'sage-explorer.md'
const TITLE = 'Architecture explorer'

export function ruleRoute(name: string): string {
  return `#/-/rules?name=${encodeURIComponent(name)}`
}

const STYLE = `
main:has(#sage-explorer[srcdoc]) { max-width: none }
body:has(#sage-explorer[srcdoc]) :is(.nav-wide-wrapper, .nav-wrapper), #sage-explorer:not([srcdoc]) { display: none }
#sage-explorer { display: block; width: 100%; height: calc(100vh - 15rem); min-height: 40rem; border: 1px solid #8884; border-radius: 6px }
`

/**
 * The book's address follows the explorer's route, so that links to a unit or a rule work. Only a
 * `srcdoc` frame shares its origin with a book on disk, but its links lead to the book's page.
 */
const SCRIPT = `
if (!/\\/print(\\.html)?$/.test(location.pathname)) {
  const frame = document.getElementById('sage-explorer')
  const show = ({ hash }) => {
    if (hash.startsWith('#/')) frame.contentWindow.location.replace('about:srcdoc' + hash)
  }
  addEventListener('hashchange', (event) => show(new URL(event.newURL)))
  frame.addEventListener('load', () => {
    const inner = frame.contentWindow
    inner.addEventListener('hashchange', () => history.replaceState(null, '', inner.location.hash || '#/'))
    inner.addEventListener('click', (event) => {
      const link = event.target.closest('a[href^="#"]')
      if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return
      event.preventDefault()
      inner.location.hash = link.getAttribute('href')
    })
    if (!inner.location.hash) show(location)
  })
  const bytes = Uint8Array.from(atob(document.getElementById('sage-page').text), (c) => c.charCodeAt(0))
  frame.srcdoc = new TextDecoder().decode(bytes)
}
`

/** In base64, nothing in the page is markup to Markdown, HTML or a later preprocessor. */
export function explorerChapter(page: string): Chapter {
  const blocks = [
    `# ${TITLE}`,
    `<style>${STYLE}</style>`,
    `<iframe id="sage-explorer" title="${TITLE}"></iframe>`,
    `<script type="text/plain" id="sage-page">${Buffer.from(page).toString('base64')}</script>`,
    `<script>${SCRIPT}</script>`,
  ]
  return {
    name: TITLE,
    content: `${blocks.join('\n\n')}\n`,
    path: EXPLORER_PATH,
    source_path: null,
    number: null,
    parent_names: [],
    sub_items: [],
  }
}
