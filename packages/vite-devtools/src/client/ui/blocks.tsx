/** The pieces that pages are made of. */
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { KeptScope, useKept } from '../state/visits.ts'
import { moveFocus } from './focus.ts'
import { Icon, type IconName } from './icon.tsx'

export const formatCount = (count: number): string => count.toLocaleString('en-US')

interface SectionProps {
  title: string
  count?: number
  /** Stands at the far end of the heading. */
  aside?: ComponentChildren
  children: ComponentChildren
}

export function Section({ title, count, aside, children }: SectionProps): VNode {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {count !== undefined && <span class="count">{formatCount(count)}</span>}
        <span class="spacer" />
        {aside}
      </header>
      <KeptScope.Provider value={title}>{children}</KeptScope.Provider>
    </section>
  )
}

interface RowsProps<Item> {
  items: readonly Item[]
  /** How many to show at first. */
  first?: number
  class?: string
  children: (item: Item) => ComponentChildren
}

const MORE_AT_ONCE = 200

/** A list that stays short until more is asked for, because a model may have thousands of anything. */
export function Rows<Item>(props: RowsProps<Item>): VNode {
  const { items, first = 30, children } = props
  const [limit, setLimit] = useKept(`${props.class} ${first}`, first)
  const hidden = items.length - limit
  const list = useRef<HTMLUListElement>(null)
  const firstNew = useRef<number>(undefined)

  function showMore(): void {
    firstNew.current = limit
    setLimit(limit + MORE_AT_ONCE)
  }
  useLayoutEffect(() => {
    if (firstNew.current !== undefined) moveFocus(list.current!.children[firstNew.current])
  }, [limit])

  return (
    <ul ref={list} class={props.class ?? 'rows'}>
      {items.slice(0, limit).map((item, at) => (
        <li key={at}>{children(item)}</li>
      ))}
      {hidden > 0 && (
        <li class="more">
          <button type="button" class="text-button" onClick={showMore}>
            {hidden > MORE_AT_ONCE
              ? `Show ${MORE_AT_ONCE} more of ${formatCount(hidden)}`
              : `Show ${hidden} more`}
          </button>
        </li>
      )}
    </ul>
  )
}

interface EmptyProps {
  icon: IconName
  title: string
  children?: ComponentChildren
}

export function Empty({ icon, title, children }: EmptyProps): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  )
}

/** Says what keeps an answer from being whole or certain. */
export function Caveat({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="caveat">
      <Icon name="gap" />
      <span>{children}</span>
    </p>
  )
}

/** Which colour something has. Each is a class that sets `--tone`. */
export type Tone = 'passed' | 'failed' | 'warning' | 'gap' | 'skipped'

interface StatusProps {
  tone: Tone
  title?: string
  children: ComponentChildren
}

export function Status({ tone, title, children }: StatusProps): VNode {
  return (
    <span class={`tag toned ${tone}`} title={title}>
      {children}
    </span>
  )
}

interface ChoiceProps {
  label: string
  options: readonly { text: string; href: string; isChosen: boolean }[]
}

/** A choice that lives in the route. */
export function Choice({ label, options }: ChoiceProps): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(({ text, href, isChosen }) => (
        <a key={text} href={href} aria-current={isChosen || undefined}>
          {text}
        </a>
      ))}
    </div>
  )
}
