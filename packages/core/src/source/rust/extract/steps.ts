/** Adds the steps that give a value its type. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { StepIndex, WrittenType } from '../detail.ts'
import type { Reader } from './reader.ts'
import { writtenType } from './types.ts'

export function typedValue(reader: Reader, node: SyntaxNode): StepIndex {
  return valueOfType(reader, writtenType(reader, node))
}

export function valueOfType(reader: Reader, type: WrittenType): StepIndex {
  return reader.addStep({ kind: 'typed', type, scope: reader.place.scope })
}

export function derived(
  reader: Reader,
  kind: 'borrow' | 'borrow mutably' | 'dereference' | 'try' | 'await',
  of: StepIndex,
): StepIndex {
  return of === NO_STEP ? NO_STEP : reader.addStep({ kind, of })
}

export function borrowed(reader: Reader, value: StepIndex, mutable: boolean): StepIndex {
  return derived(reader, mutable ? 'borrow mutably' : 'borrow', value)
}
