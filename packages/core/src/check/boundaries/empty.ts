/** A set that matches nothing is most likely misspelt, and would let its clause pass for ever. */
import { errorAt, type Finding, nearestName, type SourceText } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/boundaries.ts'
import { allDefinitions, importsIn } from '../../graph/index.ts'
import type { Part } from '../../model/index.ts'
import { isCallable, isType } from '../../source/index.ts'
import { atomsOf, type SetNode } from '../../syntax/index.ts'
import { cached, foldersAbove } from '../../util/index.ts'
import type { Item } from './items.ts'
import type { CodeSet, Sets } from './sets.ts'

/** What these hold comes and goes, and is best absent. */
const MAY_BE_EMPTY = new Set([
  'package',
  'global',
  'effect',
  'tests',
  'standard',
  'packages',
  'dev_packages',
  'unlisted_packages',
])
const mayBeEmpty = ({ words }: CodeSet): boolean =>
  [...words].some((word) => MAY_BE_EMPTY.has(word))
/** Each suggestion looks at every name. */
const MOST_SUGGESTIONS = 100

export class EmptySets {
  readonly findings: Finding[] = []
  readonly #sets: Sets
  /** The parts that something names, and those among them that must not be empty. */
  readonly #named = new Set<string>()
  readonly #needed = new Set<Part>()
  readonly #hasItems = cached((set: CodeSet) => {
    for (const item of this.#items()) if (set.memberOf(item)) return true
    return false
  })

  constructor(sets: Sets) {
    this.#sets = sets
  }

  /** Reports a set of a clause if it matches nothing, and says whether it is in order. */
  check(source: SourceText, node: SetNode): boolean {
    for (const atom of atomsOf(node)) if (atom.kind === 'name') this.#named.add(atom.name.text)
    const isEmpty = this.#isEmpty(node)
    this.#report(source, node, isEmpty ? messages.emptySet : undefined)
    return !isEmpty
  }

  /** For the subject of a clause, which must hold some of the project's code, whatever its atoms. */
  reportEmpty(source: SourceText, node: SetNode): void {
    this.#add(source, node, messages.emptySet)
  }

  /** Call it after the clauses. A part that only follows `except` may be empty. */
  checkParts(): void {
    // Each part comes after those that it names.
    for (const part of [...this.#sets.universe.model.parts.values()].reverse()) {
      if (this.#needed.has(part) || !this.#named.has(part.name)) {
        this.check(part.source, part.node.set)
      }
      for (const atom of atomsOf(part.node.set)) {
        if (atom.kind === 'name') this.#named.add(atom.name.text)
      }
    }
  }

  /** The cheapest come first, since most sets hold a file. */
  *#items(): Iterable<Item> {
    const { graph, files } = this.#sets.universe
    yield* files
    yield* allDefinitions(graph)
    // An import may lead to a file that git ignores, such as a generated one.
    for (const file of graph.files.keys()) {
      yield* importsIn(graph, file).flatMap(({ link }) => link.targets)
    }
  }

  #isEmpty(node: SetNode): boolean {
    const set = this.#sets.of(node)
    return (
      !mayBeEmpty(node.kind === 'except' ? this.#sets.of(node.terms[0]) : set) &&
      !this.#hasItems(set)
    )
  }

  /** `describe` is given if the node is empty. A part that is to blame is reported where it is declared. */
  #report(source: SourceText, node: SetNode, describe: typeof messages.emptySet | undefined): void {
    const part = node.kind === 'name' && this.#sets.universe.model.parts.get(node.name.text)
    if (part) return void this.#needed.add(part)

    const terms = this.#neededTerms(node)
    const empty = terms.filter((term) => this.#isEmpty(term))
    // The fault lies with an empty term, unless all terms of a union share it.
    const isOwnFault = describe && (node.kind === 'union' || empty.length === 0)
    if (isOwnFault && !(node.kind === 'union' && terms.every(({ kind }) => kind === 'name'))) {
      return this.#add(source, node, describe)
    }
    for (const term of terms) {
      this.#report(
        source,
        term,
        empty.includes(term) ? (describe ?? messages.unmatchedTerm) : undefined,
      )
    }
  }

  #neededTerms(node: SetNode): readonly SetNode[] {
    if (!('terms' in node)) return []
    if (node.kind === 'except') return node.terms.slice(0, 1)
    // In `fn "write*" in package "fs"`, the name is one of the package's.
    const isOutside =
      node.kind === 'in' && node.terms.some((term) => mayBeEmpty(this.#sets.of(term)))
    const namesCode = (term: SetNode): boolean =>
      ['fn', 'class'].some((word) => this.#sets.of(term).words.has(word))
    return node.terms.filter((term) => !isOutside || !namesCode(term))
  }

  #add(source: SourceText, node: SetNode, describe: typeof messages.emptySet): void {
    const [atom] = atomsOf(node)
    const nearest = this.findings.length < MOST_SUGGESTIONS ? this.#suggest(atom) : undefined
    const text = source.slice(node).replace(/\s+/g, ' ')
    const diagnostic = errorAt(source.place(atom), describe(text, nearest))
    this.findings.push({ diagnostic, subject: source.file, target: text })
  }

  #suggest(atom: SetNode): string | undefined {
    if (!('pattern' in atom)) return undefined
    const { graph, files } = this.#sets.universe
    const { kind, pattern } = atom

    if (kind === 'files' || kind === 'each') {
      if (pattern.startsWith('!')) return `all except "${pattern.slice(1)}"`
      if ([...graph.manifests.values()].some((text) => text.includes(`"${pattern}":`))) {
        return `package "${pattern}"`
      }
      // Of a glob, only the folders before the first wildcard can be compared.
      const [, base, rest] = /^([^*?{[]*)(\/.*|)$/.exec(pattern) ?? ['', pattern, '']
      const paths = new Set(files.flatMap((file) => [...foldersAbove(file), file]))
      const found = [...paths].find((path) => path.endsWith(`/${base}`)) ?? nearestName(base, paths)
      return found === undefined || paths.has(base) ? undefined : `"${found}${rest}"`
    }
    const all = allDefinitions(graph)
    const isOfKind = kind === 'fn' ? isCallable : isType
    const names =
      kind === 'decorated'
        ? all.flatMap(({ symbol }) => symbol.decorators ?? [])
        : all
            .filter(({ symbol }) => isOfKind(symbol))
            .map(({ name, symbol }) => (pattern.includes('::') ? name : symbol.name))
    const found = nearestName(pattern, names)
    return found === undefined || found === pattern ? undefined : `"${found}"`
  }
}
