/** Resolves the insides of structs, enums and opaque types. */
import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/types.ts'
import type { Name, NamedFieldNode, VariantNode } from '../syntax/index.ts'
import { NONE, type ValueField, type ValueType, type Variant } from './entities.ts'
import { firstDeclared, type Reporter } from './reporter.ts'
import type { TypeResolver } from './types.ts'

export function resolveValueType(value: ValueType, types: TypeResolver, reporter: Reporter): void {
  const { node } = value
  const { source } = value.module
  const parameters = new Set(node.parameters.map(({ text }) => text))

  function requireDistinct(names: readonly Name[], describe: (name: string) => Fault): void {
    const seen = new Map<string, Name>()
    for (const name of names) {
      const first = seen.get(name.text)
      if (first) reporter.report(source, name, describe(name.text), firstDeclared(source, first))
      else seen.set(name.text, name)
    }
  }

  function resolveFields(fields: readonly NamedFieldNode[]): ValueField[] {
    requireDistinct(namesOf(fields), messages.duplicateField)
    return fields.map(({ name, prose, type }) => ({
      name: name.text,
      prose: prose?.text ?? '',
      type: types.resolve(type, parameters),
    }))
  }

  function resolveVariant(variant: VariantNode): Variant {
    const elements = variant.kind === 'tuple' ? variant.elements : NONE
    return {
      name: variant.name.text,
      kind: variant.kind,
      prose: variant.prose?.text ?? '',
      elements: elements.map((element) => types.resolve(element, parameters)),
      fields: variant.kind === 'named' ? resolveFields(variant.fields) : NONE,
    }
  }

  requireDistinct(node.parameters, messages.duplicateParameter)
  for (const name of node.parameters) {
    const isReserved = name.text === 'crate' || name.text === 'self'
    if (isReserved) reporter.report(source, name, messages.reservedParameter(name.text))
  }

  if (node.kind === 'struct') value.fields = resolveFields(node.fields)
  if (node.kind === 'enum') {
    requireDistinct(namesOf(node.variants), messages.duplicateVariant)
    value.variants = node.variants.map(resolveVariant)
  }
}

function namesOf(nodes: readonly { name: Name }[]): Name[] {
  return nodes.map(({ name }) => name)
}
