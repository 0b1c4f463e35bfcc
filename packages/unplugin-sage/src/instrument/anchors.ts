import type { Annotation, SourceSymbol } from '@unplugin-sage/core/source'
import type { ReadFile } from '@unplugin-sage/core/source/typescript'
import type * as ast from 'oxc-parser'
import { uiKindOf } from './frameworks.ts'
import type { Role } from './functions.ts'

/** What instrumentation needs to know of the unit that an annotation names. */
export interface Target {
  readonly kind: 'operation' | 'context' | 'class'
  readonly id: string
}

export type Resolve = (annotationText: string) => Target | undefined

export interface Anchors {
  /** By the offset at which a function starts. */
  readonly roles: Map<number, Role>
  readonly contextClasses: { readonly symbol: SourceSymbol; readonly id: string }[]
  /** The operation that a component's instance script is. */
  script?: string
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
    const node = functions.get(index)
    const role = node && roleOf(symbol, node, target)

    if (node && role) anchors.roles.set(node.start, role)
    if (target?.kind === 'operation' && symbol.componentScript) anchors.script = target.id
    if (target?.kind === 'context' && symbol.kind.endsWith('class')) {
      anchors.contextClasses.push({ symbol, id: target.id })
    }
  })
  return anchors
}

function roleOf(
  symbol: SourceSymbol,
  node: ast.Node,
  target: Target | undefined,
): Role | undefined {
  if (target?.kind === 'operation') {
    const isWrapped = symbol.wrapsFunction === true
    const ui = uiKindOf(node, symbol.name)
    return { kind: 'operation', id: target.id, isWrapped, ui }
  }
  if (target?.kind === 'context') return { kind: 'factory', context: target.id }
  return target || (symbol.factory && symbol.kind === 'function') ? { kind: 'factory' } : undefined
}
