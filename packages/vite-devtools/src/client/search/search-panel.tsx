import { computed, signal } from '@preact/signals'
import { plural } from '@unplugin-sage/core/diagnostics'
import type { TargetedKeyboardEvent, VNode } from 'preact'
import { wordsOf } from '../../shared/words.ts'
import { boundaryHref, hasBoundaries, hasOnlyBoundaries } from '../state/boundaries.ts'
import { model } from '../state/project.ts'
import { go, unitHref } from '../state/router.ts'
import { Icon, IconButton } from '../ui/icon.tsx'
import { rowAfterKey, VirtualList } from '../ui/virtual-list.tsx'
import { Result } from './result.tsx'
import { entriesOf, type Findable, isUnit, search } from './search.ts'

interface Filter {
  readonly label: string
  readonly kinds: readonly Findable['kind'][]
}

const UNIT_FILTERS: readonly Filter[] = [
  { label: 'Modules', kinds: ['crate', 'module'] },
  { label: 'Classes', kinds: ['class'] },
  { label: 'Contexts', kinds: ['context'] },
  { label: 'Types', kinds: ['struct', 'enum', 'type'] },
  { label: 'Methods', kinds: ['query', 'fn'] },
]

const BOUNDARY_FILTERS: readonly Filter[] = [
  { label: 'Boundaries', kinds: ['boundary'] },
  { label: 'Parts', kinds: ['part'] },
]

const filters = computed(() => [
  ...(hasOnlyBoundaries.value ? [] : UNIT_FILTERS),
  ...(hasBoundaries.value ? BOUNDARY_FILTERS : []),
])

const hrefOf = (one: Findable): string => (isUnit(one) ? unitHref(one) : boundaryHref(one.name))

export const SEARCH_ID = 'search'

const query = signal('')
const filter = signal<Filter>()
const active = signal(0)

export const isSearching = computed(() => query.value.trim() !== '')

const results = computed(() => {
  if (!isSearching.value) return []
  const kinds = filter.value?.kinds
  return search(
    model.value,
    query.value,
    (one): one is Findable => kinds?.includes(one.kind) ?? true,
  )
})

function setQuery(text: string): void {
  query.value = text
  active.value = 0
  if (!text) filter.value = undefined
}

function clearSearch(): void {
  setQuery('')
  document.getElementById(SEARCH_ID)!.focus()
}

function toggleFilter(chosen: Filter): void {
  filter.value = filter.value === chosen ? undefined : chosen
  active.value = 0
}

function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
  if (event.isComposing) return
  const row = rowAfterKey(event.key, active.value, results.value.length)
  const chosen = results.value.at(active.value)
  if (row !== undefined) active.value = row
  else if (event.key === 'Enter' && chosen) go(hrefOf(chosen))
  else if (event.key === 'Escape' && query.value) setQuery('')
  else return
  event.preventDefault()
}

export function SearchBox(): VNode {
  return (
    <div class="search-box field" role="search">
      <Icon name="search" />
      <input
        id={SEARCH_ID}
        role="combobox"
        aria-label="Search"
        aria-expanded={isSearching.value}
        aria-controls="results"
        aria-activedescendant={results.value.length > 0 ? `result-${active.value}` : undefined}
        placeholder="Search names and prose"
        autocomplete="off"
        spellcheck={false}
        value={query.value}
        // The index is ready by the first keystroke.
        onFocus={() => entriesOf(model.value)}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {query.value ? (
        <IconButton icon="close" label="Clear the search" onClick={clearSearch} />
      ) : (
        <kbd>/</kbd>
      )}
    </div>
  )
}

export function SearchResults(): VNode {
  const words = wordsOf(query.value)
  const chosen = active.value
  return (
    <>
      <div class="filters" role="group" aria-label="Kinds">
        {filters.value.map((one) => (
          <button
            key={one.label}
            type="button"
            aria-pressed={filter.value === one}
            onClick={() => toggleFilter(one)}
          >
            {one.label}
          </button>
        ))}
      </div>
      <VirtualList
        id="results"
        role="listbox"
        aria-label="Results"
        items={results.value}
        rowHeight={44}
        active={chosen}
        revealOn={`${chosen} ${filter.value?.label} ${query.value}`}
      >
        {(unit, at) => (
          <a
            key={at}
            id={`result-${at}`}
            class="result"
            role="option"
            aria-selected={at === chosen}
            tabIndex={-1}
            href={hrefOf(unit)}
            title={unit.id}
            onClick={() => (active.value = at)}
          >
            <Result unit={unit} words={words} />
          </a>
        )}
      </VirtualList>
      <p class="result-count" role="status">
        {results.value.length > 0 ? plural(results.value.length, 'result') : 'Nothing matches'}
      </p>
    </>
  )
}
