/** The imports and calls that it takes to use something. */
import {
  ancestorsOf,
  type Definition,
  importsIn,
  indexCalls,
  membersOf,
  overridesOf,
} from '../../graph/index.ts'
import {
  type CodeGraph,
  type ImportLink,
  isType,
  type LanguageName,
  type Origin,
  type SymbolLink,
} from '../../source/index.ts'
import type { Edit } from './edit.ts'

export type Target =
  | { readonly kind: 'file'; readonly file: string }
  | { readonly kind: 'function'; readonly definition: Definition }
  /** `origin` is that of the module, and `members` lead on from there. */
  | {
      readonly kind: 'package'
      readonly name: string
      readonly origin: Origin
      readonly members: readonly string[]
    }
  | { readonly kind: 'global'; readonly origin: Origin }

export const WAYS = ['import', 'type', 'call'] as const

export interface Way {
  /** `type` is an import of types alone. A call comes with the import that it needs. */
  readonly how: (typeof WAYS)[number]
  /** What an import of a file or a package takes. */
  readonly names?: readonly string[]
  /** The file that a function is imported from, if not the one that defines it. */
  readonly through?: string
}

/** A place in a file: a symbol's position, or that of the top level. */
export interface User {
  readonly file: string
  readonly index: number
  readonly facts: { readonly language: LanguageName }
}

const DECLARATIONS = /\.d\.[cm]?ts$/

export function editToUse(graph: CodeGraph, user: User, target: Target, way: Way): Edit {
  const {
    file,
    index,
    facts: { language },
  } = user
  const edit = { file, language, imports: importsFor(graph, file, target, way) }
  if (way.how !== 'call' || target.kind === 'file') return edit

  if (target.kind === 'function') {
    const { symbol } = target.definition
    const site = {
      name: symbol.name,
      from: index,
      kind: isType(symbol) ? 'construct' : 'call',
    } as const
    return { ...edit, calls: [[site, linkTo(graph, target.definition)]] }
  }
  const members = target.kind === 'package' ? target.members : []
  const origin = { ...target.origin, path: [...target.origin.path, ...members] }
  const site = {
    name: origin.path.at(-1)!,
    from: index,
    kind: 'call',
    withoutArguments: true,
  } as const
  return { ...edit, calls: [[site, { status: 'external', targets: [], origin }]] }
}

function importsFor(graph: CodeGraph, file: string, target: Target, way: Way): Edit['imports'] {
  function importOf(
    name: string,
    names: readonly string[],
    link: Partial<ImportLink>,
  ): Edit['imports'] {
    const isErased = way.how === 'type' || [file, name].some((one) => DECLARATIONS.test(one))
    const site = { name, names: [...names], ...(isErased && { typeOnly: true as const }) }
    return [[site, { status: 'resolved', targets: [], symbols: [], ...link }]]
  }

  if (target.kind === 'global') return []
  if (target.kind === 'file') {
    return importOf(target.file, way.names ?? [], { targets: [target.file] })
  }
  if (target.kind === 'package') {
    const { name, origin, members } = target
    return importOf(name, way.names ?? members.slice(0, 1), { status: 'external', origin })
  }

  const { definition } = target
  const outer = ancestorsOf(definition).at(-1) ?? definition
  const isAtHand =
    definition.file === file ||
    // A method is called on a value, which may come from anywhere.
    (definition.symbol.owner !== undefined &&
      !definition.symbol.static &&
      definition.symbol.kind !== 'constructor') ||
    importsIn(graph, file).some(
      ({ link, isErased }) =>
        !isErased &&
        link.symbols.some((one) => one.file === outer.file && one.index === outer.index),
    )
  if (way.how === 'call' && way.through === undefined && isAtHand) return []
  const source = way.through ?? definition.file
  return source === file ? [] : importOf(source, [outer.symbol.name], { targets: [source] })
}

/** The link of a call that names it. One that the code has already is the linker's own word. */
function linkTo(graph: CodeGraph, definition: Definition): SymbolLink {
  const known = indexCalls(graph)
    .usesOf(definition)
    .find(({ declaration, link, targets }) =>
      declaration
        ? declaration === definition
        : link.status === 'resolved' && targets[0] === definition,
    )
  if (known) return known.link

  const { symbol } = definition
  if (isType(symbol)) {
    const initializer = membersOf(graph, definition).find(
      (one) => one.symbol.kind === 'constructor',
    )
    return { status: 'resolved', targets: [definition], initializer }
  }
  if (symbol.hasBody || symbol.owner === undefined) {
    return { status: 'resolved', targets: [definition] }
  }
  const targets = [...overridesOf(graph, definition).keys()].filter((one) => one.symbol.hasBody)
  return { status: 'ambiguous', targets, declaration: definition }
}
