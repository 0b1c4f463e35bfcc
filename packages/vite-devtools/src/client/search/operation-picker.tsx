import { isOperation, type Unit } from '@unplugin-sage/core/model'
import type { TargetedKeyboardEvent, VNode } from 'preact'
import { useId, useMemo, useState } from 'preact/hooks'
import { model } from '../state/project.ts'
import { rowAfterKey, VirtualList } from '../ui/virtual-list.tsx'
import { Result } from './result.tsx'
import { isUnit, search, wordsOf } from './search.ts'

interface Props {
  label: string
  /** The chosen operation's id. */
  value: string | undefined
  onPick: (id: string) => void
}

export function OperationPicker({ label, value = '', onPick }: Props): VNode {
  const listId = useId()
  /** `undefined` while the list is closed. */
  const [typed, setTyped] = useState<string>()
  const [active, setActive] = useState(0)
  const current = model.value
  const matches = useMemo(
    () =>
      typed === undefined ? [] : search(current, typed, (one) => isUnit(one) && isOperation(one)),
    [current, typed],
  )

  function type(text: string | undefined): void {
    setTyped(text)
    setActive(0)
  }

  function pick({ id }: Unit): void {
    type(undefined)
    onPick(id)
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    const row = rowAfterKey(event.key, active, matches.length)
    if (row !== undefined && typed === undefined) type('')
    else if (row !== undefined) setActive(row)
    else if (event.key === 'Enter' && matches[active]) pick(matches[active])
    else if (event.key === 'Escape' && typed !== undefined) type(undefined)
    else return
    event.preventDefault()
  }

  return (
    <div class="picker field">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={typed !== undefined}
        aria-controls={listId}
        aria-activedescendant={matches.length > 0 ? `${listId}-${active}` : undefined}
        placeholder={value || 'Choose an operation'}
        autocomplete="off"
        spellcheck={false}
        value={typed ?? value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={() => type(typed ?? '')}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => type(undefined)}
        onKeyDown={onKeyDown}
      />
      {typed !== undefined && (
        // The input keeps the focus, or the list would close before the click.
        <div class="popup" onMouseDown={(event) => event.preventDefault()}>
          <VirtualList
            id={listId}
            role="listbox"
            tabIndex={-1}
            items={matches}
            rowHeight={44}
            active={active}
            revealOn={`${active} ${typed}`}
          >
            {(unit, at) => (
              <div
                key={at}
                id={`${listId}-${at}`}
                class="result"
                role="option"
                aria-selected={at === active}
                onClick={() => pick(unit)}
              >
                <Result unit={unit} words={wordsOf(typed)} />
              </div>
            )}
          </VirtualList>
          {matches.length === 0 && <p class="result-count">No operation matches</p>}
        </div>
      )}
    </div>
  )
}
