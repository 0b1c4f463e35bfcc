import { nameOf } from '../../check/index.ts'
import { type Diagnostic, UsageError } from '../../diagnostics/index.ts'
import type { Definition } from '../../graph/index.ts'
import { speaksOfCalls } from '../../model/index.ts'
import { isCallable, isType, NO_SYMBOL, type SourceSymbol } from '../../source/index.ts'
import { type Edit, NEW_LINE, NEW_SPAN } from '../boundaries/edit.ts'
import { picksCode } from '../boundaries/governing.ts'
import { judgeEdit } from '../boundaries/judge.ts'
import { editToUse, type Target, type User, type Way, WAYS } from '../boundaries/uses.ts'
import { type QueryContext, requireModel } from '../context.ts'
import { cap, type Capped } from '../lists.ts'
import { findFile, findPath } from '../lookup/files.ts'
import { operationsOf } from '../lookup/operations.ts'
import { CODE, isPath } from '../lookup/symbols.ts'
import { allFiles, findOneSymbol, findTarget, TARGET_KINDS } from '../lookup/targets.ts'
import { type BreachInfo, breachLines, describeBreach } from './breaches.ts'
import { indent, leftOut } from './format.ts'
import { choice, optional, text } from './parameters.ts'
import { defineTool, limit } from './tool.ts'

interface Permission {
  from: string
  target: string
  kind: Target['kind']
  how: Way['how']
  verdict: 'yes' | 'no' | 'unknown'
  /** Only if the verdict is `unknown`. */
  why?: string
  breaches: Capped<BreachInfo>
  /** What the verdict does not cover. */
  notes: string[]
}

interface Question {
  readonly user: User | Definition
  readonly target: Target
  readonly way: Way
}

export const canUseTool = defineTool({
  name: 'can_use',
  summary:
    'Whether a file or a function may import or call a file, a function, a package or a global.',
  details:
    'It checks the project as it would be after that edit, whatever the baseline excuses: yes, no with the clause and the chain, or unknown with why. Neither file need exist yet. It judges by boundaries and the imports between crates; for envelopes, ask `can_call`.',
  parameters: {
    from: text('A file, or for a call also a function: `name`, `Owner::name` or `FILE:LINE`.'),
    target: text(
      'A file, a function, a package (`axios`, `node:fs::writeFile`) or a global (`localStorage.setItem`).',
    ),
    how: optional(
      choice(
        'By default a file or a whole package is imported, and the rest is called. `type` imports types alone.',
        WAYS,
      ),
    ),
    kind: optional(choice('What `target` is, if its name does not tell.', TARGET_KINDS)),
    names: optional(text('The names that the import takes, with commas between them.')),
    through: optional(
      text('The barrel that a function is imported from. By default, its own file.'),
    ),
    limit,
  },
  answer(context, args): Permission {
    const user = findUser(context, args.from)
    const target = findTarget(
      context,
      args.target,
      { file: user.file, language: user.facts.language },
      args.kind,
    )
    const way = {
      how: args.how ?? usualWay(target),
      names: args.names?.split(/[\s,]+/).filter(Boolean),
      through: args.through && findFile(context, args.through).facts.file,
    }
    const question = { user, target, way }
    refuseImpossible(context, question)

    const { verdict, why, diagnostics } = judge(context, question)
    return {
      from: 'symbol' in user ? user.name : context.showPath(user.file),
      target: nameOfTarget(context, target, args.target),
      kind: target.kind,
      how: way.how,
      verdict,
      why,
      breaches: cap(diagnostics, args.limit, (one) => describeBreach(context, one)),
      notes: notesOn(context, question, verdict),
    }
  },
  render({ from, target, kind, how, verdict, why, breaches, notes }) {
    const verb = {
      import: 'import',
      type: 'import types from',
      call: kind === 'global' ? 'use' : 'call',
    }[how]
    const deed = `${verb} ${kind === 'package' || kind === 'global' ? `the ${kind} ` : ''}${target}`
    const headings = {
      yes: `Yes: ${from} may ${deed}.`,
      no: `No: ${from} may not ${deed}.`,
      unknown: `Unknown whether ${from} may ${deed}: ${why}.`,
    }
    return [
      headings[verdict],
      ...indent([...breaches.items.flatMap(breachLines), ...leftOut(breaches)]),
      ...notes,
    ]
  },
})

function findUser(context: QueryContext, from: string): User | Definition {
  const { languageAt } = requireModel(context)
  if (!isPath(from)) return findOneSymbol(context, from, CODE)

  const file = findPath(context, from, allFiles(context))
  const language = languageAt(file)
  if (language) return { file, index: NO_SYMBOL, facts: { language } }
  const help = 'no rule binds an asset, or a file that is ignored or excluded'
  throw new UsageError(`\`${from}\` is no source file of the index`, help)
}

function usualWay(target: Target): Way['how'] {
  if (target.kind === 'file') return 'import'
  if (target.kind === 'global') return 'call'
  if (target.kind === 'package') return target.members.length > 0 ? 'call' : 'import'

  const { symbol } = target.definition
  if (symbol.kind === 'interface' || symbol.kind === 'type alias') return 'type'
  return isCallable(symbol) || symbol.wrapsFunction || isType(symbol) ? 'call' : 'import'
}

function refuseImpossible(context: QueryContext, { user, target, way }: Question): void {
  if (target.kind === 'file' && way.how === 'call') {
    throw new UsageError(
      'a file cannot be called',
      'name a function in it, as `name` or `FILE:LINE`',
    )
  }
  if (target.kind === 'global' && way.how !== 'call') {
    throw new UsageError('a global cannot be imported', 'leave out `how`, or give `kind=package`')
  }
  const file =
    target.kind === 'function' ? target.definition.file : target.kind === 'file' && target.file
  const language = file && requireModel(context).languageAt(file)
  if (language && language !== user.facts.language) {
    throw new UsageError(
      `\`${context.showPath(file)}\` is in another language`,
      'no import or call leads from one language to another',
    )
  }
}

function nameOfTarget({ showPath }: QueryContext, target: Target, given: string): string {
  if (target.kind === 'file') return showPath(target.file)
  if (target.kind !== 'function') return given
  const { definition } = target
  return `${nameOf(definition)} (${showPath(definition.file)}:${definition.symbol.line})`
}

function judge(
  context: QueryContext,
  question: Question,
): Pick<Permission, 'verdict' | 'why'> & { diagnostics: Diagnostic[] } {
  const { user, target, way } = question
  const diagnostics = judgeEdit(context, editToUse(context.graph, user, target, way))
  const errors = diagnostics.filter(({ severity }) => severity !== 'gap')
  if (errors.length > 0) return { verdict: 'no', diagnostics: errors }
  if (diagnostics.length > 0) {
    return { verdict: 'unknown', why: 'the check would report a gap', diagnostics }
  }
  if (context.graph.files.get(user.file)?.facts.error) {
    return { verdict: 'unknown', why: 'the file does not parse', diagnostics }
  }

  const widest = widestEdit(context, question)
  const possible = widest ? judgeEdit(context, widest.edit) : []
  return possible.length > 0
    ? { verdict: 'unknown', why: widest!.why, diagnostics: possible }
    : { verdict: 'yes', diagnostics }
}

const NEW_COMPONENT: SourceSymbol = {
  ...NEW_SPAN,
  name: '(a component or hook)',
  kind: 'function',
  parent: NO_SYMBOL,
  startLine: NEW_LINE,
  startColumn: 1,
  endLine: NEW_LINE,
  hasBody: true,
  renders: true,
}

/** All at once of the edits that the question leaves open. */
function widestEdit(
  { graph }: QueryContext,
  { user, target, way }: Question,
): { edit: Edit; why: string } | undefined {
  if (target.kind === 'file') {
    if (way.names || !graph.files.get(target.file)?.facts.forwards) return undefined
    const edit = editToUse(graph, user, target, { ...way, names: ['*'] })
    return { edit, why: 'it depends on what is taken from this barrel; give `names`' }
  }
  if (way.how !== 'call' || 'symbol' in user) return undefined

  const known = graph.files.get(user.file)?.facts.symbols
  const symbols =
    !known && /\.(?:[jt]sx|vue|svelte|astro|mdx)$/.test(user.file) ? [NEW_COMPONENT] : []
  const edit = editToUse(graph, user, target, way)
  const [[site, link]] = edit.calls!
  const calls = (known ?? symbols).flatMap((symbol, from) =>
    isCallable(symbol) ? [[{ ...site, from }, link] as const] : [],
  )
  const why = `it depends on the function that makes the call${known ? '; give that as `from`' : ''}`
  return { edit: { ...edit, symbols, calls }, why }
}

function notesOn(
  context: QueryContext,
  { user, target, way }: Question,
  verdict: Permission['verdict'],
): string[] {
  const { graph } = context
  const checks = requireModel(context)
  const clauses = checks.boundaries?.clauses.map(({ clause }) => clause) ?? []
  if (verdict === 'no') {
    const typesPass =
      way.how === 'import' &&
      user.facts.language !== 'rust' &&
      judge(context, { user, target, way: { ...way, how: 'type' } }).verdict === 'yes'
    return typesPass ? ['It may import types alone.'] : []
  }

  const notes: string[] = []
  const judgesCalls = clauses.some(({ node }) => speaksOfCalls(node))
  if (!graph.files.has(user.file)) notes.push(`${context.showPath(user.file)} does not exist yet.`)
  if (target.kind === 'file' && !allFiles(context).includes(target.file)) {
    notes.push(
      `${context.showPath(target.file)} does not exist yet, so its own imports are not judged.`,
    )
  }
  if (way.how === 'import' && judgesCalls) {
    const ask = target.kind === 'package' ? 'give `how=call`' : 'ask for the function'
    notes.push(`Only the import is judged. For a call, ${ask}.`)
  }
  if (verdict === 'yes' && way.how === 'call' && judgesCalls && isWhole(target)) {
    notes.push('A rule on one of its members is judged only if that member is named.')
  }
  if (way.how === 'call' && !graph.files.has(user.file) && clauses.some(picksCode)) {
    notes.push(
      'A clause that picks code by its name, base or decorator is judged only once that code exists.',
    )
  }
  if (way.how === 'call' && 'symbol' in user && operationsOf(checks, user).length > 0) {
    notes.push('It has an envelope too: ask `can_call`.')
  }
  if (!checks.boundaries) notes.push('The model has no boundaries.')
  return notes
}

function isWhole(target: Target): boolean {
  if (target.kind === 'package') return target.members.length === 0
  return target.kind === 'global' && target.origin.path.length === 1
}
