/** An immutable set of receivers, as a trie of their hashes. It may hold more than was added. */
export type Receivers =
  | { readonly hash: number; readonly branches: readonly Receivers[] }
  | undefined

const BITS = 2
const MASK = (1 << BITS) - 1

export function withReceiver(set: Receivers, receiver: string | undefined): Receivers {
  return insert(set, hashOf(receiver), 0)
}

export function mayHoldReceiver(set: Receivers, receiver: string | undefined): boolean {
  const hash = hashOf(receiver)
  let node = set
  for (let rest = hash; node && node.hash !== hash; rest >>>= BITS) {
    node = node.branches[rest & MASK]
  }
  return node !== undefined
}

function insert(node: Receivers, hash: number, shift: number): Receivers {
  if (!node) return { hash, branches: [] }
  if (node.hash === hash) return node

  const branches = [...node.branches]
  const at = (hash >>> shift) & MASK
  branches[at] = insert(branches[at], hash, shift + BITS)
  return { hash: node.hash, branches }
}

/** FNV-1a, cut to the 30 bits that engines keep unboxed. */
function hashOf(text = ''): number {
  let hash = 0x81_1c_9d_c5
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x1_00_01_93)
  }
  return (hash ^ (hash >>> 15)) & 0x3f_ff_ff_ff
}
