import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { isSearching, SEARCH_ID, SearchBox, SearchResults } from '../search/search-panel.tsx'
import { hasOnlyBoundaries } from '../state/boundaries.ts'
import { hasNoModel } from '../state/project.ts'
import { BoundaryLinks } from './boundary-links.tsx'
import { Tree } from './tree.tsx'

/** In a narrow window the sidebar covers the page, so it starts closed and closes on each step. */
const narrow = matchMedia('(max-width: 680px)')

export const isSidebarOpen = signal(!narrow.matches)

const hasRoom = (): boolean => !narrow.matches && !hasNoModel.peek()

hasNoModel.subscribe(() => (isSidebarOpen.value = hasRoom()))
narrow.addEventListener('change', () => (isSidebarOpen.value = hasRoom()))
addEventListener('hashchange', () => {
  if (narrow.matches) isSidebarOpen.value = false
})

export function focusSearch(): void {
  isSidebarOpen.value = true
  // The next keystroke must find the input, so this cannot wait for a render.
  const input = document.getElementById(SEARCH_ID) as HTMLInputElement
  input.closest('nav')!.hidden = false
  input.focus()
  input.select()
}

export function Sidebar(): VNode {
  const Contents = hasOnlyBoundaries.value ? BoundaryLinks : Tree
  return (
    <nav class="sidebar" aria-label="Model" hidden={!isSidebarOpen.value}>
      <SearchBox />
      {isSearching.value ? <SearchResults /> : <Contents />}
    </nav>
  )
}
