/**
 * A value that each link of a chain derives from that of its parent. It is worked out once for
 * each link and without recursion, so asking it of a whole deep hierarchy stays linear.
 */
export function inherited<Link extends object, Value>(
  parentOf: (link: Link) => Link | undefined,
  derive: (link: Link, fromParent: Value | undefined) => Value,
): (link: Link) => Value {
  const known = new WeakMap<Link, Value>()
  return (start) => {
    const pending: Link[] = []
    let link: Link | undefined = start
    for (; link && !known.has(link); link = parentOf(link)) pending.push(link)

    let value = link && known.get(link)
    for (const next of pending.reverse()) known.set(next, (value = derive(next, value)))
    return value as Value
  }
}
