import type * as ast from 'oxc-parser'
import { addTo } from '../../../util/index.ts'
import type { Context } from './context.ts'
import { visitNamedValue } from './named-values.ts'
import { keyName } from './nodes.ts'
import { member, raw, type RawNamespace, type RawTerm } from './raw-terms.ts'
import { moduleAt } from './sites.ts'
import { bindSymbol, declaredBy, defaultName } from './symbols.ts'
import { visit } from './visit.ts'

/** An `ambient` namespace exports all that it declares. */
export function visitModuleBody(
  body: ast.Node[],
  namespace: RawNamespace,
  context: Context,
  ambient = false,
): void {
  for (const node of body) {
    switch (node.type) {
      case 'ExportNamedDeclaration':
        visitNamedExport(node, namespace, context)
        break
      case 'ExportDefaultDeclaration':
        visitDefaultExport(node, namespace, context)
        break
      case 'ExportAllDeclaration':
        visitStarExport(node, namespace, context)
        break
      case 'TSExportAssignment':
        namespace.assigned = visit(node.expression, context)
        break
      default:
        visit(node, context)
    }
  }

  if (ambient) exportAll(namespace, context)
}

export function exportAll(namespace: RawNamespace, context: Context): void {
  for (const name of context.scope.bindings?.keys() ?? []) {
    exportName(namespace, name, name, context)
  }
}

function addExport(list: RawTerm[], name: string, of: RawTerm): void {
  list.push(raw({ is: 'export', name, of }))
}

/** Exports every meaning that the local name has. */
export function exportName(
  namespace: RawNamespace,
  local: string,
  exported: string,
  { file, scope }: Context,
): void {
  file.afterWalk.push(() => {
    for (const meaning of ['value', 'type'] as const) {
      const binding = scope.find(local, meaning)
      if (!binding) continue

      if (scope.blockExports) addTo(scope.blockExports, local, binding)
      for (const symbol of binding.symbols ?? []) file.facts.symbols[symbol].exported = true
      const list = meaning === 'value' ? namespace.values : namespace.types
      addExport(list, exported, scope.refer(local, meaning))
    }
  })
}

function visitNamedExport(
  node: ast.ExportNamedDeclaration,
  namespace: RawNamespace,
  context: Context,
): void {
  const { declaration, specifiers, source } = node

  if (declaration) {
    const names = context.file.walker.visitDeclaration(declaration, context, node) ?? []
    for (const name of names) exportName(namespace, name, name, context)
    return
  }

  const locals = specifiers.map(({ local }) => keyName(local)!)
  const module = source && moduleAt(source, 'import', context)

  locals.forEach((name, position) => {
    const exported = keyName(specifiers[position].exported)!
    if (!module) return exportName(namespace, name, exported, context)

    addExport(namespace.values, exported, member(module, name))
    addExport(namespace.types, exported, raw({ is: 'typeMember', of: module, name }))
  })
}

function visitDefaultExport(
  node: ast.ExportDefaultDeclaration,
  namespace: RawNamespace,
  context: Context,
): void {
  const { declaration } = node
  if (declaration.type === 'Identifier') {
    return exportName(namespace, declaration.name, 'default', context)
  }

  const names = context.file.walker.visitDeclaration(declaration, context, node)
  if (!names) {
    const declared = declaredBy(context, defaultName(node, context), node.start, node.end)
    const { value, symbol, wraps } = visitNamedValue(declaration, context, declared, {
      always: true,
    })

    // No identifier can be spelled `default`, so this binding hides nothing.
    const binding = context.scope.declareValue('default', value)
    binding.symbol = symbol
    binding.wraps = wraps === true
    bindSymbol(binding, symbol)
  }

  exportName(namespace, names?.[0] ?? 'default', 'default', context)
}

function visitStarExport(
  node: ast.ExportAllDeclaration,
  namespace: RawNamespace,
  context: Context,
): void {
  const module = moduleAt(node.source, 'import', context)
  if (node.exported) addExport(namespace.values, keyName(node.exported)!, module)
  else (namespace.stars ??= []).push(module)
}
