import type { Class, Operation } from './entities.ts'

class Link {
  previous: Link = this
  next: Link = this
  method?: Operation
}

/**
 * The abstract methods that a class sees in abstract classes, the nearest first. One linked list
 * serves all classes in turn, because a list for each would be quadratic on a deep hierarchy.
 */
export class AbstractMethods {
  readonly #head = new Link()
  readonly #links = new Map<Operation | undefined, Link>()
  /** Each link that the current class or a base added or removed. Toggling it again undoes that. */
  readonly #changes: { owner: Class; link: Link }[] = []

  /** Classes come in the order of their ranks. */
  enter(owner: Class): void {
    const changes = this.#changes
    while (changes.length > 0 && changes.at(-1)!.owner.lastDescendant < owner.rank) {
      toggle(changes.pop()!.link)
    }

    for (const method of [...owner.methods.values()].reverse()) {
      const overridden = this.#links.get(method.overrides)
      if (overridden) changes.push({ owner, link: toggle(overridden) })
      if (!method.abstract || !owner.node.abstract) continue

      const link = { method, previous: this.#head, next: this.#head.next }
      this.#links.set(method, link)
      changes.push({ owner, link: toggle(link) })
    }
  }

  /** There must be that many. */
  first(count: number): Operation[] {
    let link = this.#head
    return Array.from({ length: count }, () => (link = link.next).method!)
  }
}

/** Takes a link out of the list, or puts it between the neighbours that it names. */
function toggle(link: Link): Link {
  const isInList = link.previous.next === link
  link.previous.next = isInList ? link.next : link
  link.next.previous = isInList ? link.previous : link
  return link
}
