/** The declared type of a field, reached by `value.name` or by a pattern. */
import type { PatternPart } from '../detail.ts'
import { type Scope, type Type, UNKNOWN } from './definitions.ts'
import { dereference, MOST_DEREFERENCES } from './dereference.ts'
import { resolveWritten } from './path-calls.ts'
import type { Program } from './program.ts'
import { errorOf, isRange, payloadOf } from './std-results.ts'
import { isStd, referenceTo, withoutReferences } from './type.ts'
import { isVisible } from './visibility.ts'

/** `passed` gets each type whose own `Deref` runs on the way. */
export function fieldType(
  { types, impls }: Program,
  value: Type,
  name: string,
  scope: Scope,
  passed: Type[],
): Type {
  let type: Type | undefined = value
  for (let count = 0; type && type !== UNKNOWN && count < MOST_DEREFERENCES; count++) {
    if (type.kind === 'foreign' && type.name === '()') return type.args[Number(name)] ?? UNKNOWN
    if (type.kind === 'foreign' && isRange(type)) return type.args[0] ?? UNKNOWN
    if (type.kind === 'named') {
      const { item, scope: home } = type.definition
      const fields = item.fields?.filter((field) => field.name === name) ?? []
      // Two of one name are `cfg` alternatives.
      if (fields.length > 1) return UNKNOWN
      if (fields[0] && isVisible(fields[0].visibility, home, scope)) {
        return types.field(type, fields[0])
      }
    }
    if (type.kind === 'named') passed.push(type)
    type = dereference(type, impls)
  }
  return UNKNOWN
}

export function partType(program: Program, value: Type, part: PatternPart, scope: Scope): Type {
  const type = ownedPartType(program, withoutReferences(value), part, scope)
  // A pattern that looks through a reference binds references.
  return value.kind === 'reference' ? referenceTo(type, value.mutable) : type
}

function ownedPartType(
  program: Program,
  whole: Type,
  { pattern, name }: PatternPart,
  scope: Scope,
): Type {
  if (name === '[]') return (isStd(whole, '[]', '[;]') ? whole.args[0] : undefined) ?? UNKNOWN
  if (!pattern) return (isStd(whole, '()') ? whole.args[Number(name)] : undefined) ?? UNKNOWN
  if (whole.kind === 'foreign') {
    if (pattern.names.at(-1) === 'Err') return errorOf(whole)
    return /^(?:Some|Ok)$/.test(pattern.names.at(-1)!) ? payloadOf(whole) : UNKNOWN
  }

  const { constructs } = resolveWritten(program, pattern, scope, 'type')
  const fields = constructs?.shape.item.fields?.filter((field) => field.name === name)
  if (fields?.length !== 1) return UNKNOWN

  const isKnown = whole.kind === 'named' && whole.definition === constructs!.type.definition
  return program.types.field(isKnown ? whole : constructs!.type, fields[0])
}
