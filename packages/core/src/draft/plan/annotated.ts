/** Takes in the annotations that the source already has. They decide the names of their units. */
import { namesIn } from '../../check/index.ts'
import {
  type FileFacts,
  isAnchor,
  isCallable,
  NO_SYMBOL,
  type SourceSymbol,
} from '../../source/index.ts'
import type { Entry, EntryKind, Outline } from './outline.ts'

/** Returns the units that the file's annotations name. */
export function readAnnotations(outline: Outline, facts: FileFacts, crateName: string): Entry[] {
  return facts.annotations.filter(isAnchor).flatMap((annotation) => {
    const [first, ...names] = namesIn(annotation.text) ?? []
    if (first !== 'crate' && first !== crateName) return []

    const carrier = annotation.kind === 'item' ? facts.symbols[annotation.symbol] : undefined
    const entry = entryFor(outline, outline.crate(crateName), names, carrier)
    if (!entry) return []

    const isMarker =
      !carrier || carrier.kind === 'module' || !entry.parent || entry.kind === 'module'
    const place = isMarker ? { index: NO_SYMBOL } : { index: annotation.symbol, symbol: carrier }
    outline.found(entry, { file: facts.file, ...place })
    return [entry]
  })
}

function entryFor(
  outline: Outline,
  crate: Entry,
  names: readonly string[],
  carrier: SourceSymbol | undefined,
): Entry | undefined {
  if (names.length > 3) return undefined

  let entry = crate
  for (const [depth, name] of names.entries()) {
    const kind = depth === 0 ? kindInRoot(names, carrier) : KIND_BELOW[entry.kind]
    const known = entry.children.get(name)
    if (known) entry = known
    else if (kind) entry = outline.add(entry, kind, name)
    else return undefined
  }
  return entry
}

const KIND_BELOW: Partial<Record<EntryKind, EntryKind>> = { module: 'class', class: 'method' }

/** A path does not say whether `crate::x` is a module or a class, so go by the case of the names. */
function kindInRoot(names: readonly string[], carrier: SourceSymbol | undefined): EntryKind {
  if (names.length === 3 || !/^[A-Z]/.test(names[0])) return 'module'
  if (names.length === 1) return carrier ? 'class' : 'module'
  const isMethod = carrier ? isCallable(carrier) && !carrier.factory : /^[a-z_]/.test(names[1])
  return isMethod ? 'class' : 'module'
}
