/** Resolves a class's own fields and method signatures. */
import * as messages from '../diagnostics/messages/classes.ts'
import { type FieldNode, isMethodNode, type MethodNode } from '../syntax/index.ts'
import { type Class, NONE, type Operation, type Type } from './entities.ts'
import { firstDeclared, type Reporter } from './reporter.ts'
import type { TypeResolver } from './types.ts'

/** Appends to `operations` a repeated method too, so that the faults inside it are found. */
export function resolveMembers(
  owner: Class,
  operations: Operation[],
  types: TypeResolver,
  reporter: Reporter,
): void {
  const { source } = owner.module
  let fields: Map<string, FieldNode> | undefined

  for (const node of owner.node.members) {
    const name = node.name.text
    const first = owner.methods.get(name)?.node ?? fields?.get(name)
    if (first) {
      const fault = messages.duplicateMember(name, owner.name)
      reporter.report(source, node.name, fault, firstDeclared(source, first.name))
    }

    if (isMethodNode(node)) {
      const operation = createOperation(node, owner, types.resolve(node.result), operations.length)
      operations.push(operation)
      if (!first || !owner.methods.has(name)) owner.methods.set(name, operation)
      if (operation.abstract && !owner.node.abstract) {
        const fault = messages.abstractInConcrete(name, owner.name, owner.kind === 'context')
        reporter.report(source, node.body!, fault)
      }
      continue
    }

    const type = types.resolve(node.type)
    if (!fields?.has(name)) {
      owner.fields.push({ name, owner, node, type })
      fields = (fields ?? new Map<string, FieldNode>()).set(name, node)
    }
    if (node.kind === 'state' && owner.kind !== 'context') {
      const keyword = { start: node.start, end: node.start + node.kind.length }
      reporter.report(source, keyword, messages.stateOutsideContext(name, owner.name))
    }
  }
}

function createOperation(node: MethodNode, owner: Class, result: Type, index: number): Operation {
  return {
    kind: node.kind,
    id: `${owner.id}::${node.name.text}`,
    name: node.name.text,
    module: owner.module,
    node,
    index,
    owner,
    abstract: node.body?.kind === 'abstract',
    result,
    overrides: undefined,
    overriders: NONE,
    reads: NONE,
    creates: NONE,
    invokes: NONE,
    forbids: NONE,
  }
}
