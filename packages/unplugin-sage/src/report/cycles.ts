import { type Diagnostic, hasPlace, type Place, plural } from '@unplugin-sage/core/diagnostics'
import { groupBy } from '@unplugin-sage/core/util'

/** The imports on one cycle become one diagnostic, which stands where the first of them did. */
export function groupCycles(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ severity, boundary, cycle }: Diagnostic): string =>
    `${severity} ${boundary} ${cycle}`
  const imports = diagnostics.filter(hasPlace).filter(({ cycle }) => cycle !== undefined)
  const groups = groupBy(imports, keyOf)
  return diagnostics.flatMap((one) => {
    const group = groups.get(keyOf(one))
    if (!group) return one
    return one === group[0] ? merge(group) : []
  })
}

function merge(group: readonly (Diagnostic & Place)[]): Diagnostic {
  // Two clauses of a boundary may find the same import.
  const places = groupBy(group, ({ file, line, column }) => `${line}:${column}:${file}`)
  const [first, ...others] = [...places.values()].map(([one]) => one)
  if (others.length === 0) return first

  const [are, breaks] = first.severity === 'gap' ? ['may be', 'would break'] : ['are', 'breaks']
  const imports = others.map(({ file, line, column, endLine, endColumn, path }) => {
    const message = path ? `imports \`${path[1]}\`` : 'is on it too'
    return { file, line, column, endLine, endColumn, message }
  })
  return {
    ...first,
    message: `${plural(places.size, 'import')} ${are} part of a cycle, which ${breaks} \`${first.boundary}\``,
    // The last related place of a breach is its clause.
    related: [...imports, ...(first.related?.slice(-1) ?? [])],
  }
}
