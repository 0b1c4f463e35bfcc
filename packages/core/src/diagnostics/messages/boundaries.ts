import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault, joinWords, listNames } from '../wording.ts'

export const unknownPart = (name: string, nearest?: string): Fault =>
  fault(
    'boundaries.unknown',
    `there is no part \`${name}\``,
    didYouMean(
      nearest,
      `declare it with \`part ${name} = "…";\`, or write a path in double quotes`,
    ),
  )

export const unknownEffect = (name: string, known: readonly string[], nearest?: string): Fault =>
  fault(
    'boundaries.unknown',
    `there is no effect \`${name}\``,
    didYouMean(nearest, `the effects are ${joinWords(known, 'and')}`),
  )

export const unknownUnit = (id: string, nearest?: string): Fault =>
  fault(
    'boundaries.unknown',
    `the model has no \`$${id}\``,
    didYouMean(nearest && `$${nearest}`, 'name a crate, a module, a type, a class or a method'),
  )

export const declaredTwice = (kind: string, name: string): Fault =>
  fault(
    'boundaries.invalid',
    `there is already a ${kind} \`${name}\``,
    'rename one; all files share these names',
  )

export const reservedName = (name: string): Fault =>
  fault(
    'boundaries.invalid',
    `a part cannot be named \`${name}\`, which has a meaning of its own`,
    'rename it',
  )

export const includesItself = (name: string, through: readonly string[]): Fault =>
  fault(
    'boundaries.invalid',
    `the part \`${name}\` includes itself${through.length > 0 ? `, through ${listNames(through)}` : ''}`,
    'list what it holds without naming it',
  )

export const needsFiles = (word: string, atom: string): Fault =>
  fault(
    'boundaries.invalid',
    `\`${word}\` speaks of files and packages, but \`${atom}\` is code inside them`,
    'name files here, or use `calls` or `reaches`',
  )

export const fileInCode = (atom: string): Fault =>
  fault(
    'boundaries.invalid',
    `a file cannot belong to \`${atom}\`, which is code inside files`,
    'pick the code that must belong to it, as in `class "*" in "src/models"`',
  )

export const nothingLeft = (subject: string): Fault =>
  fault(
    'boundaries.invalid',
    `this clause can never be broken, because it holds no code of \`${subject}\` to the rule`,
    'code that is in the other sets too is not held to it, nor are tests; narrow those sets, as with `except`',
  )

export const oneMember = (set: string): Fault =>
  fault(
    'boundaries.invalid',
    `this clause can never be broken, because \`${set}\` is one member`,
    'list several terms, or put `each` before a glob of folders',
  )

export const overlappingLayers = (file: string, first: string, second: string): Fault =>
  fault(
    'boundaries.invalid',
    `${file} is in two layers, \`${first}\` and \`${second}\``,
    'take it out of one with `except`',
  )

const spelling = (nearest: string | undefined): string =>
  didYouMean(
    nearest,
    "check its spelling; paths start at the project's root, and ignored or excluded files do not count",
  )

export const emptySet = (set: string, nearest?: string): Fault =>
  fault('boundaries.empty', `\`${set}\` matches none of the project's code`, spelling(nearest))

export const unmatchedTerm = (term: string, nearest?: string): Fault =>
  fault('boundaries.unmatched', `\`${term}\` matches none of the project's code`, spelling(nearest))

const toExcept = (boundary: string): string =>
  `if it is meant, write \`@sage allow ${boundary}: REASON\` in a comment above it`

/** `deed` is such as "`a.ts` imports `b.ts`". */
export const broken = (boundary: string, deed: string): Fault =>
  fault(
    'boundaries.broken',
    `${deed}, which breaks \`${boundary}\``,
    `remove it; ${toExcept(boundary)}`,
  )

export const mayBeBroken = (boundary: string, deed: string, why: string): Fault =>
  fault(
    'boundaries.broken',
    `${deed}, which would break \`${boundary}\``,
    `${why}; ${toExcept(boundary)}`,
  )

export const doubts = {
  candidate: 'a step of this chain has several possible targets',
  name: 'a call in this chain has a receiver of unknown type, so only its name matches',
  member: "this chain hands on a member of a package's object, which may be a method or only data",
  timing: 'a callback in this chain may run while rendering, or only later',
}

export const misplaced = (boundary: string, file: string, places: string): Fault =>
  fault(
    'boundaries.broken',
    `${file} is not in \`${places}\`, which breaks \`${boundary}\``,
    'move it, or add its folder to one of those',
  )

export const misfit = (boundary: string, code: string, set: string): Fault =>
  fault(
    'boundaries.broken',
    `\`${code}\` is not in \`${set}\`, which breaks \`${boundary}\``,
    'make it fit; if it is meant, take it out of the clause with `except`',
  )

export const mayBeMisfit = (boundary: string, code: string, set: string, base: string): Fault =>
  fault(
    'boundaries.broken',
    `\`${code}\` may not be in \`${set}\`, which would break \`${boundary}\``,
    `what \`${base}\` descends from is not known; if it fits, add \`extends "${base}"\` to the set`,
  )

export const exceptionWithoutReason = (name: string): Fault =>
  fault(
    'boundaries.allow',
    'this exception gives no reason',
    `write \`@sage allow ${name}: REASON\``,
  )

export const exceptionOfNothing = (name: string, nearest?: string): Fault =>
  fault(
    'boundaries.allow',
    `there is no boundary \`${name}\``,
    didYouMean(nearest, 'remove the exception'),
  )

export const staleException = (name: string): Fault =>
  fault(
    'boundaries.stale',
    `this exception to \`${name}\` excuses nothing`,
    'remove it, or put it on the line above the import or call',
  )

export const notes = {
  clause: (boundary: string) => `\`${boundary}\` says so here`,
  atom: 'it is named here',
}
