import { isOperation, type Operation } from '@unplugin-sage/core/model'
import type { TargetedKeyboardEvent, VNode } from 'preact'
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { SourceFunction } from '../../shared/code.ts'
import { wordsOf } from '../../shared/words.ts'
import { lookUp, useLookup } from '../state/lookups.ts'
import { model } from '../state/project.ts'
import { rowAfterKey, VirtualList } from '../ui/virtual-list.tsx'
import { FunctionResult, Result } from './result.tsx'
import { isUnit, search } from './search.ts'

type Match = Operation | SourceFunction

interface Props {
  label: string
  /** The id of the chosen operation or function. */
  value: string | undefined
  /** Gets `undefined` if the field was emptied. */
  onPick: (id: string | undefined) => void
}

/** Operations come first, but not those that match only by their prose. */
function merge(query: string, functions: readonly SourceFunction[] | null | undefined): Match[] {
  const operations = search(model.value, query, (one) => isUnit(one) && isOperation(one))
  const words = wordsOf(query)
  const byProse = operations.findIndex(
    ({ id }) => !words.every((word) => id.toLowerCase().includes(word)),
  )
  const end = byProse < 0 ? operations.length : byProse
  const listed = new Set(operations.map(({ id }) => id))
  const others = (functions ?? []).filter(({ unit }) => !listed.has(unit ?? ''))
  const all = [...operations.slice(0, end), ...others, ...operations.slice(end)]

  const ending = `::${words.join('::')}`
  const isNamed = ({ id }: Match): boolean =>
    `::${id.toLowerCase().replace('#', '::')}`.endsWith(ending)
  const exact = all.filter(({ id }) => id === query.trim())
  return [...new Set([...exact, ...all.filter(isNamed), ...all])]
}

export function FunctionPicker({ label, value = '', onPick }: Props): VNode {
  const listId = useId()
  const input = useRef<HTMLInputElement>(null)
  const [hasFocus, setFocus] = useState(false)
  const [isOpen, setOpen] = useState(false)
  /** `undefined` while the field holds the choice. */
  const [typed, setTyped] = useState<string>()
  /** The row that the arrows went to. */
  const [marked, setMarked] = useState<number>()

  const query = typed ?? ''
  const functions = useLookup('functions', isOpen ? { query } : undefined)
  const matches = useMemo(
    () => (isOpen ? merge(query, functions) : []),
    [isOpen, query, functions, model.value],
  )
  const active = marked ?? (query.trim() ? 0 : -1)

  // What is typed next replaces the choice.
  useLayoutEffect(() => {
    if (typed === undefined && document.activeElement === input.current) input.current!.select()
  }, [value, typed, isOpen])

  // An id that is too long shows its end, which tells it from others.
  useEffect(() => {
    if (!hasFocus) input.current!.scrollLeft = input.current!.scrollWidth
  }, [value, hasFocus])

  function close(): void {
    setOpen(false)
    setTyped(undefined)
    setMarked(undefined)
  }

  function pick(id: string | undefined): void {
    close()
    if (id !== (value || undefined)) onPick(id)
  }

  /** Takes the marked row, or else what the typed text means. With neither, the choice stays. */
  async function accept(): Promise<void> {
    if (marked !== undefined && matches[marked]) return pick(matches[marked].id)
    if (typed === undefined) return close()
    if (!typed.trim()) return pick(undefined)
    // The keys may be faster than the server.
    const known = functions === undefined ? await lookUp('functions', { query }) : functions
    pick(merge(query, known)[0]?.id ?? typed.trim())
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    if (event.isComposing) return
    if (event.key === 'Tab' && isOpen) return void accept()

    const row = rowAfterKey(event.key, active, matches.length)
    if (row !== undefined && !isOpen) setOpen(true)
    else if (row !== undefined) setMarked(row)
    else if (event.key === 'Enter') void accept()
    else if (event.key === 'Escape' && isOpen) close()
    else return
    event.preventDefault()
  }

  /** The first click selects the choice. Only a second puts the caret in it. */
  function onMouseDown(event: MouseEvent): void {
    if (isOpen || event.button !== 0) return
    event.preventDefault()
    input.current!.focus()
    setOpen(true)
  }

  function onInput(text: string): void {
    setOpen(true)
    setTyped(text)
    setMarked(undefined)
  }

  return (
    <div class="picker field">
      <input
        ref={input}
        role="combobox"
        aria-label={label}
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={matches[active] && `${listId}-${active}`}
        placeholder="Choose a function"
        title={value}
        autocomplete="off"
        spellcheck={false}
        value={typed ?? value}
        onFocusIn={() => setFocus(true)}
        onFocusOut={() => setFocus(false)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onMouseDown={onMouseDown}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        onBlur={() => (matches[0]?.id === typed?.trim() && typed ? pick(typed.trim()) : close())}
        onKeyDown={onKeyDown}
      />
      {isOpen && (
        // The input keeps the focus, or the list would close before the click.
        <div class="popup" onMouseDown={(event) => event.preventDefault()}>
          <VirtualList
            id={listId}
            role="listbox"
            tabIndex={-1}
            items={matches}
            rowHeight={44}
            active={Math.max(0, active)}
            revealOn={`${active} ${query}`}
          >
            {(match, at) => (
              <div
                key={at}
                id={`${listId}-${at}`}
                class="result"
                role="option"
                aria-selected={at === active}
                onClick={() => pick(match.id)}
              >
                {match.kind === 'function' ? (
                  <FunctionResult found={match} words={wordsOf(query)} />
                ) : (
                  <Result unit={match} words={wordsOf(query)} />
                )}
              </div>
            )}
          </VirtualList>
          {matches.length === 0 && (
            <p class="result-count">{functions === undefined ? 'Searching…' : 'Nothing matches'}</p>
          )}
        </div>
      )}
    </div>
  )
}
