/** Turns resolved entities into the plain data of `data.ts`. */
import { compareText } from '../diagnostics/index.ts'
import type { ClassData, Contract, FieldData, ModuleData, TypeData } from './data.ts'
import type { Class, Model, Module, Operation, ValueField, ValueType } from './entities.ts'
import { prohibitionsOf } from './prohibitions.ts'
import { typeText } from './types.ts'

/**
 * Lists of targets are shared among contracts, and frozen.
 * @sage crate::model::Resolver::contract
 */
export function contractOf(model: Model, operation: Operation): Contract {
  return {
    id: operation.id,
    kind: operation.kind,
    abstract: operation.abstract,
    prose: operation.node.prose?.text ?? '',
    result: typeText(operation.result),
    reads: operation.reads.map(({ field }) => field.name),
    creates: operation.creates.map(({ node, context }) => ({
      binding: node.binding.text,
      context: context.id,
    })),
    invokes: operation.invokes.map(({ targets, sameReceiver }) => ({
      targets: targets.ids,
      sameReceiver,
    })),
    forbids: prohibitionsOf(operation).map(({ targets, sameReceiver, declaredBy }) => ({
      targets: targets.ids,
      sameReceiver,
      declaredBy: declaredBy.id,
    })),
    dispatches: dispatchesOf(model, operation).map(({ id }) => id),
  }
}

/** Every contract by id, frozen. */
export function contractsOf(model: Model): Readonly<Record<string, Contract>> {
  const contracts = Object.create(null) as Record<string, Contract>
  for (const operation of operationsById(model)) {
    contracts[operation.id] = contractOf(model, operation)
  }
  return deepFreeze(contracts)
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || Object.isFrozen(value)) return value
  Object.values(Object.freeze(value) as object).forEach(deepFreeze)
  return value
}

/** The overrides that an abstract operation hands its calls to, sorted by id. */
export function dispatchesOf(model: Model, operation: Operation): Operation[] {
  if (!operation.abstract) return []
  const family = model.targetsOf(operation.owner, operation.name)!
  return family.operations.filter((member) => member !== operation)
}

export function operationsById(model: Model): Operation[] {
  return model.operations.toSorted((a, b) => compareText(a.id, b.id))
}

export function classData({
  id,
  name,
  kind,
  node,
  base,
  fields,
}: Class): Omit<ClassData, 'methods'> {
  return {
    id,
    name,
    kind,
    abstract: node.abstract,
    prose: node.prose.text,
    extends: base?.id ?? null,
    fields: fields.map((field) => ({
      name: field.name,
      kind: field.node.kind,
      type: typeText(field.type),
    })),
  }
}

export function typeData({ id, name, kind, node, fields, variants }: ValueType): TypeData {
  return {
    id,
    name,
    kind,
    prose: node.prose?.text ?? '',
    parameters: node.parameters.map(({ text }) => text),
    fields: fields.map(fieldData),
    variants: variants.map((variant) => ({
      ...variant,
      elements: variant.elements.map(typeText),
      fields: variant.fields.map(fieldData),
    })),
  }
}

export function moduleData({ id, name, kind, header }: Module): Omit<ModuleData, 'declarations'> {
  return { id, name, kind, prose: header?.kind === 'crate' ? header.prose.text : '' }
}

function fieldData({ name, prose, type }: ValueField): FieldData {
  return { name, prose, type: typeText(type) }
}
