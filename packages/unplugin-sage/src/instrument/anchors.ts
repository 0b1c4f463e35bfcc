import type { Annotation, SourceSymbol } from '@unplugin-sage/core/source'
import type { ReadFile } from '@unplugin-sage/core/source/typescript'
import type { Role } from './routines.ts'

/** A unit that an annotation names, as far as a run cares. */
export interface Target {
  readonly kind: 'operation' | 'context' | 'class'
  readonly id: string
}

export type Resolve = (annotationText: string) => Target | undefined

export interface Anchors {
  /** By the offset at which a function starts. */
  readonly roles: Map<number, Role>
  readonly contextClasses: { readonly symbol: SourceSymbol; readonly id: string }[]
}

export function findAnchors({ facts, functions }: ReadFile, resolve: Resolve): Anchors {
  const anchors: Anchors = { roles: new Map(), contextClasses: [] }
  const items = new Map<number, Annotation>()
  for (const annotation of facts.annotations.toReversed()) {
    if (annotation.kind === 'item') items.set(annotation.symbol, annotation)
  }

  facts.symbols.forEach((symbol, index) => {
    const annotation = items.get(index)
    const target = annotation && resolve(annotation.text)
    const role = roleOf(symbol, target)
    const node = functions.get(index)

    if (node && role) anchors.roles.set(node.start, role)
    if (target?.kind === 'context' && symbol.kind.endsWith('class')) {
      anchors.contextClasses.push({ symbol, id: target.id })
    }
  })
  return anchors
}

function roleOf(symbol: SourceSymbol, target: Target | undefined): Role | undefined {
  if (target?.kind === 'operation') {
    return { kind: 'operation', id: target.id, isWrapped: symbol.wrapsFunction === true }
  }
  if (target?.kind === 'context') return { kind: 'factory', context: target.id }
  return target || (symbol.factory && symbol.kind === 'function') ? { kind: 'factory' } : undefined
}
