import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault, listNames } from '../wording.ts'

export const duplicateMember = (name: string, owner: string): Fault =>
  fault('names.unique_members', `\`${owner}\` declares \`${name}\` twice`, 'rename one of them')

export const redeclaredField = (name: string, ancestor: string): Fault =>
  fault(
    'names.unique_members',
    `field \`${name}\` is already inherited from \`${ancestor}\``,
    'remove this field, or rename it',
  )

export const unknownBase = (path: string, suggestion?: string): Fault =>
  fault(
    'classes.base',
    `there is no class or context \`${path}\``,
    didYouMean(suggestion, 'declare it, or remove `extends`'),
  )

export const valueAsBase = (path: string): Fault =>
  fault(
    'classes.base',
    `\`${path}\` is a value type, which cannot be extended`,
    'extend a class, or hold the value in a field',
  )

export const inheritanceCycle = (name: string, others: readonly string[]): Fault =>
  fault(
    'classes.base',
    `\`${name}\` inherits from itself${others.length > 0 ? `, through ${listNames(others)}` : ''}`,
    'remove one `extends` of the cycle',
  )

export const mixedInheritance = (name: string, kind: string, base: string, of: string): Fault =>
  fault(
    'contexts.inheritance',
    `${kind} \`${name}\` cannot extend ${of} \`${base}\``,
    'make both classes or both contexts, or hold one in a field of the other',
  )

export const stateOutsideContext = (name: string, owner: string): Fault =>
  fault(
    'fields.context_state',
    `class \`${owner}\` cannot have the state field \`${name}\``,
    `make the field an \`input\`, or declare \`context ${owner}\``,
  )

export const abstractInConcrete = (name: string, owner: string, isContext: boolean): Fault =>
  fault(
    'classes.abstract_methods',
    `method \`${name}\` is abstract, but \`${owner}\` is not`,
    `give the method an envelope${isContext ? '' : `, or declare \`abstract class ${owner}\``}`,
  )

export const incompleteClass = (name: string, open: readonly string[], total: number): Fault =>
  fault(
    'classes.abstract_complete',
    `\`${name}\` does not implement ${listNames(open, total)}`,
    `override ${total === 1 ? 'it' : 'them'} with an envelope, or declare \`abstract class ${name}\``,
  )

export const missingOverride = (kind: string, name: string, inherited: string): Fault =>
  fault(
    'classes.override_marker',
    `\`${name}\` overrides \`${inherited}\` without saying so`,
    `write \`override ${kind} ${name}\`, or rename the method`,
  )

export const overrideOfNothing = (name: string, owner: string, suggestion?: string): Fault =>
  fault(
    'classes.override_marker',
    `no ancestor of \`${owner}\` declares a method \`${name}\``,
    didYouMean(suggestion, 'remove `override`'),
  )

export const changedKind = (inherited: string, expected: string, found: string): Fault =>
  fault(
    'classes.override_signature',
    `this \`${found}\` overrides \`${inherited}\`, which is a \`${expected}\``,
    `write \`override ${expected}\``,
  )

export const changedResult = (inherited: string, expected: string, found: string): Fault =>
  fault(
    'classes.override_signature',
    `this override returns \`${found}\`, but \`${inherited}\` returns \`${expected}\``,
    'return the same type; a narrower one is not allowed either',
  )
