/** Records the names that may come from outside the project, where they are used but not called. */
import type * as ast from 'oxc-parser'
import type { ReadSite } from '../../facts.ts'
import { byPlace } from '../../shared/index.ts'
import { originOfSpecifier } from '../origins.ts'
import { callerOf, type Context, type FileState, type RawRead, type Runs } from './context.ts'
import { keyName, unwrap } from './nodes.ts'
import { MAX_ALIASES, member, type RawTerm, termOf } from './raw-terms.ts'
import type { TermTable } from './term-table.ts'
import { timingWithin } from './timing.ts'

type Source = 'global' | 'import'

/** Constants of the language, and what a function or a CommonJS module is given. */
const NOT_GLOBALS = new Set(['NaN', 'Infinity', 'arguments', 'module', 'exports', 'require'])

/** The expression that is visited next is no read of its own, as a callee or the start of a chain. */
export function skipRead(node: ast.Node, { file }: Context): void {
  file.unread = unwrap(node)
}

export function addRead(node: ast.Node, value: RawTerm, context: Context): void {
  const root = termOf(rootOf(value))
  if (root.is === 'name') {
    // Most names are plainly local, which is known before the rest of the file is read.
    const binding = root.scope.find(root.name, 'value')
    if (binding && (binding.received || (root === value && !isAlias(binding.values[0])))) return
  } else if (root.is !== 'external' && root.is !== 'require') {
    return
  }
  context.file.reads.push({ node, value, context, handedOn: undefined })
}

function isAlias(value: RawTerm | undefined): boolean {
  const is = value && rootOf(value).is
  return is === 'require' || is === 'external'
}

/** For an argument or a prop that has just been visited. */
export function markHandedOn(node: ast.Node, runs: Runs, { file }: Context): void {
  const last = file.reads.at(-1)
  if (last?.node === node) last.handedOn = runs
}

/** `const { cookie } = document` reads `document.cookie`. */
export function addPatternReads(
  { properties }: ast.ObjectPattern,
  value: RawTerm,
  context: Context,
): void {
  for (const property of properties) {
    const name = property.type === 'Property' && keyName(property.key, property.computed)
    if (name) addRead(property.key, member(value, name), context)
    else addRead(property, value, context)
  }
}

/** Keeps the reads whose chain starts at a global or an import, now that every name is bound. */
export function finishReads(file: FileState, table: TermTable): void {
  const kept: { site: ReadSite; read: RawRead }[] = []
  for (const read of file.reads) {
    const source = sourceOf(read, file)
    if (source) kept.push({ site: siteOf(read, source), read })
  }
  if (kept.length === 0) return

  kept.sort((a, b) => byPlace(a.site, b.site))
  file.facts.reads = kept.map(({ site }) => site)
  file.facts.detail.reads = kept.map(({ read }) => [table.add(read.value), Boolean(read.handedOn)])
}

function siteOf({ node, value, context, handedOn }: RawRead, source: Source): ReadSite {
  const isMember = node.type === 'MemberExpression'
  const { start, end } = isMember ? node.property : node
  const { line, column, endColumn } = context.file.lines.span(start, end)
  const site: ReadSite = { name: nameOf(value), line, column, endColumn, from: callerOf(context) }

  // `useRef(document.title)` touches the document at once, whatever becomes of the value.
  const runs = handedOn && !(isMember && source === 'global') ? handedOn : 'now'
  const timing = timingWithin(context, runs)
  if (timing) site.timing = timing
  return site
}

function nameOf(value: RawTerm): string {
  const term = termOf(value)
  return ('name' in term && term.name) || '*'
}

/** What a chain of members starts at, through casts. */
function rootOf(value: RawTerm): RawTerm {
  for (let term = termOf(value); ;) {
    if (term.is === 'member') term = termOf(term.of)
    else if (term.is === 'holder' && term.value) term = termOf(term.value)
    else return term
  }
}

function sourceOf({ value, handedOn }: RawRead, { facts }: FileState): Source | undefined {
  let root = termOf(rootOf(value))
  const isBare = root === value

  for (let aliases = 0; aliases < MAX_ALIASES && root.is === 'name'; aliases++) {
    const binding = root.scope.find(root.name, 'value')
    const isCopy = isBare && aliases > 0
    if (!binding) return isCopy || NOT_GLOBALS.has(root.name) ? undefined : 'global'
    if (binding.received || binding.values.length !== 1) return undefined
    root = termOf(rootOf(binding.values[0]))
  }

  if (root.is === 'external') return 'global'
  if (root.is !== 'import' && root.is !== 'require') return undefined
  if (!isBare || handedOn) return 'import'
  return originOfSpecifier(facts.imports[root.site].name)?.kind === 'standard'
    ? 'import'
    : undefined
}
