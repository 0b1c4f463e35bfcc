export function element(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  const node = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value)
  node.append(...children)
  return node
}

// {anchor}`rules.keeps_focus` <<
/** The focus stays with its id. If that button is gone, the next one takes it. */
export function redraw(page: HTMLElement, ...children: Node[]): void {
  const buttons = (): Element[] => [...page.querySelectorAll('button')]
  const before = buttons()
  const at = before.indexOf(document.activeElement!)
  page.replaceChildren(...children)
  if (at < 0) return

  const next = buttons().find(({ id }) => id === before[at].id) ?? buttons()[at] ?? buttons().at(-1)
  if (next instanceof HTMLElement) next.focus()
}
// >>
