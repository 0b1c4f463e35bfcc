import type { ComponentChildren, VNode } from 'preact'

const KEPT_AT_END = 16

/** A name that loses its middle where there is no room, since names mostly differ at their end. */
export function Clipped({ text }: { text: string }): VNode {
  const cut = Math.max(0, text.length - KEPT_AT_END)
  return (
    <span class="label clipped">
      <span>{text.slice(0, cut)}</span>
      <ClippedAtStart>{text.slice(cut)}</ClippedAtStart>
    </span>
  )
}

export function ClippedAtStart(props: { class?: string; children: ComponentChildren }): VNode {
  return (
    <span class={`clipped-at-start ${props.class ?? ''}`}>
      <bdi>{props.children}</bdi>
    </span>
  )
}
