import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault, plural } from '../wording.ts'

export const duplicateDeclaration = (name: string): Fault =>
  fault('names.unique_declarations', `\`${name}\` is declared twice`, 'rename one of them')

export const unknownType = (name: string, suggestion?: string): Fault =>
  fault(
    'types.unknown_names',
    `there is no type \`${name}\` here`,
    didYouMean(
      suggestion,
      `declare it, for example as \`type ${name.replace(/^.*[:$]/, '')} """What it stands for.""";\``,
    ),
  )

export const unqualifiedPath = (path: string, suggestion?: string): Fault =>
  fault(
    'types.qualified_names',
    `\`${path}\` does not begin at a crate`,
    didYouMean(suggestion, 'begin it with `crate::` or `$NAME::`'),
  )

export function wrongArity(name: string, parameters: readonly string[], given: number): Fault {
  const spelling = parameters.length > 0 ? `${name}<${parameters.join(', ')}>` : name
  return fault(
    'types.argument_arity',
    `\`${name}\` takes ${plural(parameters.length, 'type argument')}, but got ${given}`,
    `write it as \`${spelling}\``,
  )
}

export const reservedParameter = (name: string): Fault =>
  fault(
    'types.generic_parameters',
    `a parameter cannot be named \`${name}\`, which begins a path`,
    'rename it, for example to `T`',
  )

export const duplicateParameter = (name: string): Fault =>
  fault('types.unique_parameters', `parameter \`${name}\` is declared twice`, 'rename one of them')

export const duplicateField = (name: string): Fault =>
  fault('types.unique_fields', `field \`${name}\` is declared twice`, 'rename one of them')

export const duplicateVariant = (name: string): Fault =>
  fault('types.unique_variants', `variant \`${name}\` is declared twice`, 'rename one of them')
