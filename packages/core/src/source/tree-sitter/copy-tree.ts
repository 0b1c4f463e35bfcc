/**
 * Copies a tree by reading tree-sitter's own structures in wasm memory. Its cursor crosses into
 * wasm six times for each node, which takes about as long as parsing. The layout is that of the exact
 * version that we depend on, and a test compares every node with what the cursor gives.
 */
import type { Tree } from 'web-tree-sitter'
import { grammarOf, type Production } from './grammar.ts'
import { treeSitterMemory } from './memory.ts'
import type { SyntaxNode, SyntaxTree } from './node.ts'

/** A `Subtree` is a pointer to heap data, or a small leaf packed into the same bytes. */
const SUBTREE_SIZE = 8
const IS_PACKED = 1

/** Byte offsets in `SubtreeInlineData` and in `SubtreeHeapData`, and each one's `extra` bit. */
const PACKED = { symbol: 1, padding: 6, size: 7, extraBit: 8 } as const
const HEAP = {
  padding: 4,
  size: 16,
  childCount: 36,
  symbol: 40,
  flags: 44,
  production: 66,
  extraBit: 4,
} as const

/** The parser reads UTF-16. */
const BYTES_PER_UNIT_SHIFT = 1

const NO_CHILDREN: SyntaxNode[] = []

/** A subtree whose children are being read. */
interface Frame {
  outer: Frame | undefined
  /** The addresses of its next child and of the end of its children. */
  next: number
  end: number
  /** How many of its children so far were not extras. */
  position: number
  production: Production
  /** The children of the nearest visible node. */
  siblings: SyntaxNode[]
  /** A hidden rule passes its field on to its children. */
  field: string
}

export function copyTree(tree: Tree): SyntaxTree {
  const memory = new DataView(treeSitterMemory().buffer)
  const { types, named, visible, productions } = grammarOf(tree.language, memory)
  const roots: SyntaxNode[] = []
  const extras: SyntaxNode[] = []
  let offset = 0

  const root = tree.rootNode.id
  let frame: Frame | undefined = {
    outer: undefined,
    next: root,
    end: root + SUBTREE_SIZE,
    position: 0,
    production: productions[0],
    siblings: roots,
    field: '',
  }

  while (frame) {
    const slot = frame.next
    if (slot === frame.end) {
      frame = frame.outer
      continue
    }
    frame.next += SUBTREE_SIZE

    const data = memory.getInt32(slot, true)
    let symbol, padding, size, isExtra
    let childCount = 0
    if (data & IS_PACKED) {
      symbol = memory.getUint8(slot + PACKED.symbol)
      padding = memory.getUint8(slot + PACKED.padding)
      size = memory.getUint8(slot + PACKED.size)
      isExtra = data & PACKED.extraBit
    } else {
      symbol = memory.getUint16(data + HEAP.symbol, true)
      padding = memory.getInt32(data + HEAP.padding, true)
      size = memory.getInt32(data + HEAP.size, true)
      isExtra = memory.getUint8(data + HEAP.flags) & HEAP.extraBit
      childCount = memory.getInt32(data + HEAP.childCount, true)
    }

    let field = ''
    if (!isExtra) {
      const position = frame.position++
      symbol = frame.production.aliases[position] || symbol
      field = frame.production.fields[position] || frame.field
    }

    let siblings: SyntaxNode[] = isExtra && slot !== root ? extras : frame.siblings
    if (visible[symbol]) {
      const start = (offset + padding) >> BYTES_PER_UNIT_SHIFT
      const end = start + (size >> BYTES_PER_UNIT_SHIFT)
      const children = childCount === 0 ? NO_CHILDREN : []
      siblings.push({ type: types[symbol], field, named: named[symbol], start, end, children })
      siblings = children
      field = ''
    }

    if (childCount === 0) {
      offset += padding + size
    } else {
      // The children lie just before their parent's data.
      const next = data - childCount * SUBTREE_SIZE
      const production = productions[memory.getUint16(data + HEAP.production, true)]
      frame = { outer: frame, next, end: data, position: 0, production, siblings, field }
    }
  }
  return { root: roots[0], extras }
}
