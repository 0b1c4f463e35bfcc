/** Adds the steps that give a value its type, and those that say where it goes. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { StepIndex, WrittenType } from '../detail.ts'
import type { Reader } from './reader.ts'

export function valueOfType(reader: Reader, type: WrittenType): StepIndex {
  return reader.addStep({ kind: 'typed', type, scope: reader.place.scope })
}

export function declared(
  reader: Reader,
  type: WrittenType,
  node: SyntaxNode,
  of = NO_STEP,
): StepIndex {
  return reader.addStep({
    kind: 'declared',
    type,
    scope: reader.place.scope,
    of,
    at: reader.at(node),
  })
}

export function parameterOf(
  reader: Reader,
  type: WrittenType,
  node: SyntaxNode,
  parameter: number,
): StepIndex {
  const { scope } = reader.place
  return reader.addStep({
    kind: 'declared',
    type,
    scope,
    of: NO_STEP,
    at: reader.at(node),
    parameter,
  })
}

export function derived(
  reader: Reader,
  kind: 'dereference' | 'await' | 'element',
  of: StepIndex,
  node: SyntaxNode,
): StepIndex {
  if (of === NO_STEP) return NO_STEP
  return reader.addStep({ kind, of, scope: reader.place.scope, at: reader.at(node) })
}

export function borrowed(reader: Reader, of: StepIndex, mutable: boolean): StepIndex {
  return of === NO_STEP
    ? NO_STEP
    : reader.addStep({ kind: mutable ? 'borrow mutably' : 'borrow', of })
}

export function tried(reader: Reader, of: StepIndex, node: SyntaxNode): StepIndex {
  reader.locals.exit()
  return reader.addStep({ kind: 'try', of, into: reader.place.returns, at: reader.at(node) })
}

export function operation(
  reader: Reader,
  operator: string,
  node: SyntaxNode,
  of: StepIndex,
  right?: StepIndex,
): StepIndex {
  if (of === NO_STEP && (right ?? NO_STEP) === NO_STEP) return NO_STEP
  const operands = right === undefined ? { of } : { of, right }
  return reader.addStep({ kind: 'operator', operator, ...operands, at: reader.at(node) })
}

export function grouped(
  reader: Reader,
  kind: 'tuple' | 'array' | 'vector' | 'either',
  parts: StepIndex[],
  node: SyntaxNode,
): StepIndex {
  if (kind !== 'vector' && parts.every((part) => part === NO_STEP)) return NO_STEP
  return reader.addStep({ kind, parts, at: reader.at(node) })
}

export function addReturn(reader: Reader, of: StepIndex, node: SyntaxNode): void {
  if (of !== NO_STEP) {
    reader.addStep({ kind: 'return', of, into: reader.place.returns, at: reader.at(node) })
  }
}

export function addLoss(reader: Reader, of: StepIndex, node: SyntaxNode): void {
  if (of !== NO_STEP) reader.addStep({ kind: 'lose', of, into: NO_STEP, at: reader.at(node) })
}

export function addUse(
  reader: Reader,
  trait: string,
  of: StepIndex,
  node: SyntaxNode,
  isCertain: boolean,
): void {
  if (of === NO_STEP) return
  const step = { trait, of, scope: reader.place.scope, at: reader.at(node) }
  reader.addStep({ kind: 'use', ...step, ...(!isCertain && { doubtful: true }) })
}

/** Gives nothing if no variable has that name. */
export function variableNamed(
  reader: Reader,
  name: string,
  node: SyntaxNode,
): StepIndex | undefined {
  const local = reader.locals.get(name)
  if (!local || local.value === NO_STEP || local.region === reader.locals.region) {
    return local?.value
  }

  const value = reader.addStep({ kind: 'later', of: local.value })
  if (local.region < reader.place.capturesBefore) {
    reader.addStep({ kind: 'capture', of: value, into: NO_STEP, at: reader.at(node) })
  }
  return value
}
