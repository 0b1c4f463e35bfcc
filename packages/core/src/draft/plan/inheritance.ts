/** Keeps the code's inheritance wherever the rules of the model's language then hold. */
import { groupBy } from '../../collections/index.ts'
import { isExecutable } from '../../conformance/index.ts'
import { type CodeGraph, type SymbolLink, symbolAt } from '../../source/index.ts'
import { ancestorsOf, type Entry, type Outline } from './outline.ts'

interface Supertype {
  readonly subtype: Entry
  readonly base: Entry
  readonly relation: 'extends' | 'implements'
}

export function planInheritance(outline: Outline, graph: CodeGraph): void {
  const classes = outline.entries().filter(({ kind, unit }) => kind === 'class' && !unit)
  for (const entry of classes) markAbstract(entry)

  const supertypes = groupBy(supertypesIn(outline, graph), ({ subtype }) => subtype)
  for (const entry of classes) {
    const base = chooseBase(supertypes.get(entry) ?? [])
    if (base && ![base, ...ancestorsOf(base)].includes(entry)) entry.base = base
  }

  // A class that loses its base changes what its descendants inherit, so it goes first.
  const depths = new Map(classes.map((entry) => [entry, [...ancestorsOf(entry)].length]))
  for (const entry of classes.toSorted((a, b) => depths.get(a)! - depths.get(b)!)) {
    if (!entry.abstract && inheritsAbstractMethod(entry)) entry.base = undefined
  }
}

function markAbstract(entry: Entry): void {
  const methods = [...entry.children.values()]
  for (const method of methods) {
    method.abstract = method.sites.every(({ symbol }) => symbol && !isExecutable(symbol))
  }
  entry.abstract =
    methods.some((method) => method.abstract) ||
    entry.sites.some(({ symbol }) => symbol?.kind === 'abstract class')
}

function* supertypesIn(outline: Outline, graph: CodeGraph): Generator<Supertype> {
  const entryOf = ({ status, targets }: SymbolLink): Entry | undefined =>
    status === 'resolved' ? outline.entryAt(symbolAt(graph, targets[0])) : undefined

  for (const { links } of graph.files.values()) {
    for (const { relation, subtype: link, typeUse } of links.inheritance) {
      const [subtype, base] = [entryOf(link), entryOf(links.typeUses[typeUse])]
      const isClass = base?.kind === 'class' && base.unit?.kind !== 'context'
      if (subtype && isClass) yield { subtype, base, relation }
    }
  }
}

/** The model has one base. An interface or a trait is that base only if it has no rival. */
function chooseBase(supertypes: readonly Supertype[]): Entry | undefined {
  const extended = supertypes.find(({ relation }) => relation === 'extends')
  const bases = new Set(supertypes.map(({ base }) => base))
  return extended?.base ?? (bases.size === 1 ? supertypes[0].base : undefined)
}

function inheritsAbstractMethod(entry: Entry): boolean {
  const declared = new Set(entry.children.keys())
  for (const { children } of ancestorsOf(entry)) {
    for (const [name, method] of children) {
      if (method.abstract && !declared.has(name)) return true
      declared.add(name)
    }
  }
  return false
}
