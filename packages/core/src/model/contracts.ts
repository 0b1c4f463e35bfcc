/** Turns resolved entities into the plain data of `data.ts`. */
import { compareText } from '../diagnostics/index.ts'
import { cached } from '../util/index.ts'
import type { ClassData, Contract, FieldData, ModuleData, TypeData } from './data.ts'
import type {
  CallClause,
  Class,
  Model,
  Module,
  Operation,
  TargetSet,
  ValueField,
  ValueType,
} from './entities.ts'
import { type IdRange, idsIn, isLong, overridesIn, rangeOf } from './families.ts'
import { SHORT_LIST } from './inheritance.ts'
import { inherited } from './inherited.ts'
import { prohibitionsOf } from './prohibitions.ts'
import { typeText } from './types.ts'

/** Gives what stands in a contract for the lists that, all written out, would be quadratic. */
export interface ListBuilder {
  ids(range: IdRange): unknown
  /** Asked only for an operation that inherits many. */
  forbids(operation: Operation, prohibition: (clause: CallClause) => object): unknown
}

const inheritedProhibitions = inherited<Operation, number>(
  ({ overrides }) => overrides,
  ({ overrides }, above = 0) => above + (overrides?.forbids.length ?? 0),
)

/** Gives a function that builds contracts. Clauses that name the same method share their list. */
export function contractBuilder(
  model: Model,
  lists: ListBuilder,
): (operation: Operation) => Record<keyof Contract, unknown> {
  const targetsOf = cached((targets: TargetSet) => lists.ids(rangeOf(targets)))
  const permission = ({ targets, sameReceiver }: CallClause): object => ({
    targets: targetsOf(targets),
    sameReceiver,
  })
  const prohibition = (clause: CallClause): object => ({
    ...permission(clause),
    declaredBy: clause.declaredBy.id,
  })

  return (operation) => ({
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
    invokes: operation.invokes.map(permission),
    forbids:
      operation.overrides && inheritedProhibitions(operation) > SHORT_LIST
        ? lists.forbids(operation, prohibition)
        : prohibitionsOf(operation).map(prohibition),
    dispatches: operation.abstract
      ? lists.ids(overridesIn(model.targetsOf(operation.owner, operation.name)!))
      : [],
  })
}

const LISTED: ListBuilder = {
  ids: idsIn,
  forbids: (operation, prohibition) => prohibitionsOf(operation).map(prohibition),
}

const DEFERRED: ListBuilder = {
  ids: (range) => (isLong(range) ? lazy(() => idsIn(range)) : idsIn(range)),
  forbids: (operation, prohibition) => lazy(() => LISTED.forbids(operation, prohibition)),
}

/**
 * The model keeps none of its lists, so listing every contract in turn takes little memory.
 * @sage crate::model::Resolver::contract
 */
export function contractOf(model: Model, operation: Operation): Contract {
  return contractBuilder(model, LISTED)(operation) as Contract
}

/** Every contract by id, frozen. A long list is built when it is first read. */
export function contractsOf(model: Model): Readonly<Record<string, Contract>> {
  const build = contractBuilder(model, DEFERRED)
  const contracts = Object.create(null) as Record<string, Contract>
  for (const operation of operationsById(model)) {
    contracts[operation.id] = build(operation) as Contract
  }
  return deepFreeze(contracts)
}

function lazy(build: () => unknown): () => unknown {
  let value: unknown
  return () => (value ??= deepFreeze(build()))
}

/** A function in the data becomes the getter of its property. */
function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || Object.isFrozen(value)) return value
  for (const key of Object.keys(value as object)) {
    const inner = (value as Record<string, unknown>)[key]
    if (typeof inner !== 'function') deepFreeze(inner)
    else Object.defineProperty(value, key, { get: inner as () => unknown })
  }
  return Object.freeze(value)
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
