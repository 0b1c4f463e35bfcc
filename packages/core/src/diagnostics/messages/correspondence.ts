import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault } from '../wording.ts'

export const missing = (kind: string, id: string, advice: string): Fault =>
  fault('correspondence.missing', `${kind} \`${id}\` has no place in the source`, advice)

export const annotateDeclaration = (annotation: string): string =>
  `put \`${annotation}\` before its declaration, or remove it from the model`

export const annotateAnywhere = (annotation: string): string =>
  `put \`${annotation}\` in one of its source files, as \`sage init --update --annotate\` does`

export const notOnePath = (text: string): Fault =>
  fault(
    'correspondence.malformed',
    text ? `\`${text}\` is not one path` : 'this annotation names nothing',
    'write one path and nothing else, as in `crate::cart::Cart::total`',
  )

export const unattached = (advice: string): Fault =>
  fault('correspondence.malformed', 'this annotation stands before no declaration', advice)

export const conditional = fault(
  'correspondence.conditional',
  '`cfg_attr` hides whether this attribute applies',
  'write the attribute on its own; `#[cfg(…)]` on the whole item is fine',
)

export const foreign = (path: string, crate: string, suggestion?: string): Fault =>
  fault(
    'correspondence.foreign',
    `this file belongs to crate \`${crate}\`, but \`${path}\` does not`,
    didYouMean(
      suggestion,
      'begin the path with `crate::`, or move the file with the `crates` setting',
    ),
  )

export const outsideCrates = (folder: string, example: string): Fault =>
  fault(
    'correspondence.foreign',
    'this file belongs to no crate of the model',
    `name its package after a crate, or add \`"crates": { "${example}": ["${folder}"] }\` to the settings`,
  )

export const unknownUnit = (path: string, suggestion?: string): Fault =>
  fault(
    'correspondence.unknown',
    `the model has no \`${path}\``,
    didYouMean(suggestion, 'declare it in the model, or remove this annotation'),
  )

export const fieldAsUnit = (path: string): Fault =>
  fault(
    'correspondence.unknown',
    `\`${path}\` is a field, and fields are not annotated`,
    'remove this annotation',
  )

export const inheritedMethod = (path: string, declared: string): Fault =>
  fault(
    'correspondence.unknown',
    `\`${path}\` is only inherited`,
    `write \`${declared}\`, or declare the override in the model`,
  )

export const incompatible = (unit: string, id: string, symbol: string, name: string): Fault =>
  fault(
    'correspondence.incompatible',
    `${unit} \`${id}\` does not fit the ${symbol} \`${name}\``,
    'move the annotation to a declaration that fits, or make it a marker',
  )

export const secondOperation = (name: string): Fault =>
  fault(
    'correspondence.one_operation',
    `\`${name}\` has a body, and already an annotation`,
    'split the function, or make this annotation a marker',
  )

export const drifted = (id: string, anchored: string, namesake: string, line: number): Fault =>
  fault(
    'correspondence.drifted',
    `\`${id}\` is anchored to \`${anchored}\`, while \`${namesake}\` on line ${line} has no annotation`,
    `move the annotation to \`${namesake}\`, or annotate that too if both are meant`,
  )

export const unparsed = (reason: string): Fault =>
  fault(
    'source.unparsed',
    `this file was not checked: ${reason}`,
    'mend it, or leave it out with the `exclude` setting',
  )

export const unusableConfig = (reason: string): Fault =>
  fault(
    'source.unparsed',
    `this cannot be read, so some imports may not be followed: ${reason}`,
    'mend it; a folder that holds no source can be left out with the `exclude` setting',
  )
