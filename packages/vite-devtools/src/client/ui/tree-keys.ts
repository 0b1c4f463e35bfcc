import { rowAfterKey } from './virtual-list.tsx'

interface TreeRow {
  readonly depth: number
  /** Absent for a leaf. */
  readonly isOpen?: boolean
}

/** Gives the row that the cursor is on afterwards, or `undefined` for a key that does nothing. */
export function rowAfterTreeKey(
  key: string,
  rows: readonly TreeRow[],
  at: number,
  setOpen: (isOpen: boolean) => void,
): number | undefined {
  const { depth, isOpen } = rows[at]
  switch (key) {
    case 'ArrowRight':
      if (isOpen === false) setOpen(true)
      return isOpen ? at + 1 : at
    case 'ArrowLeft':
      if (isOpen) setOpen(false)
      if (isOpen || depth === 0) return at
      return rows.findLastIndex((row, other) => other < at && row.depth < depth)
    case 'Home':
      return 0
    case 'End':
      return rows.length - 1
    default:
      return rowAfterKey(key, at, rows.length)
  }
}
