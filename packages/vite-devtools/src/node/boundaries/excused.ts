/** The breaches that fail no build. */
import { findBreachesOf, levelOf } from '@unplugin-sage/core/check'
import type { Code, Diagnostic } from '@unplugin-sage/core/diagnostics'
import type { Exception } from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import { cached, groupBy } from '@unplugin-sage/core/util'

const BREACHES = new Set<Code>([
  'boundaries.broken',
  'imports.declared',
  'calls.declared',
  'calls.forbidden',
])

/** Whether it is an import or a call against a rule. */
export const isBreach = ({ code }: Diagnostic): boolean => BREACHES.has(code)

/** Those that the baseline or the `rules` setting excuses. */
export function findDebt({ excused, settings, boundaries }: Snapshot): Diagnostic[] {
  const isOff = levelOf('boundaries.broken', settings.rules) === 'off'
  return [...excused, ...((isOff && boundaries?.findings) || [])]
    .map(({ diagnostic }) => diagnostic)
    .filter(isBreach)
}

/** For each exception, the breaches that there would be without it. */
export const findExcepted = cached(({ model, boundaries }: Snapshot) => {
  const excepted = new Map<Exception, Diagnostic[]>()
  if (!boundaries) return excepted

  const placeOf = ({ file, line, column, related }: Diagnostic): string =>
    JSON.stringify([file, line, column, related?.at(-1)])
  const remaining = new Set(boundaries.findings.map(({ diagnostic }) => placeOf(diagnostic)))

  for (const [name, exceptions] of groupBy(boundaries.exceptions, ({ boundary }) => boundary)) {
    const steps = findBreachesOf(boundaries.sets.universe, model.boundaries.get(name)!)
      .filter((breach) => isBreach(breach) && !remaining.has(placeOf(breach)))
      .flatMap((breach) =>
        [breach, ...(breach.related ?? [])].map(({ file, line = 0 }) => ({ breach, file, line })),
      )
    const byFile = groupBy(steps, ({ file }) => file)
    for (const exception of exceptions) {
      const { file, firstLine, lastLine } = exception
      const below = (byFile.get(file) ?? []).filter(
        ({ line }) => firstLine <= line && line <= lastLine,
      )
      excepted.set(exception, [...new Set(below.map(({ breach }) => breach))])
    }
  }
  return excepted
})
