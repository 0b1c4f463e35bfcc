/** Reads the `import` and `export` statements of a file. */
import { addImport, type Binding, type Import, type Module } from './module.ts'
import { assertComplete, namesIn } from './scopes.ts'
import { isName, nameOf, type Node, stringOf, unwrapped } from './tree.ts'

const NAMESPACE = /^TS(?:Module|ExternalModule|Namespace|Global)Declaration$/
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g

/** Returns the statements that are read in full, so that no word in them needs another look. */
export function readStatements(module: Module): Node[] {
  const { tree } = module
  const statements = tree.childrenOf(tree.root)
  const done = new Set(statements.filter((node) => readImport(module, node)))
  for (const node of statements) if (readExport(module, node)) done.add(node)

  // What a namespace or an ambient module imports is not the file's to use or to pass on.
  const inner: Module = { ...module, bindings: new Map(), forwards: [], ownNames: new Set() }
  const blocks = statements.filter(isNamespace)
  for (const block of blocks) {
    for (const node of tree.childrenOf(block.declaration ?? block)) {
      if (node.type === 'TSModuleBlock' || isNamespace(node)) blocks.push(node)
      const source = sourceOf(node)
      if (!source) continue

      if (!readImport(inner, node)) readExport(inner, node)
      module.imports.get(source.start)!.isAmbient = true
      done.add(node)
    }
  }
  return [...done].sort((a, b) => a.start - b.start)
}

function isNamespace(node: Node): boolean {
  return NAMESPACE.test((node.declaration ?? node).type)
}

function sourceOf(statement: Node): Node | undefined {
  const { source, moduleReference: target } = statement.declaration ?? statement
  return target?.type === 'TSExternalModuleReference' ? target.expression : source
}

function readImport(module: Module, statement: Node): boolean {
  const node = statement.declaration ?? statement
  const isRequire = node.type === 'TSImportEqualsDeclaration'
  const source = (isRequire || node.type === 'ImportDeclaration') && sourceOf(node)
  if (!source) return false

  const isType = node.importKind === 'type'
  const from = addImport(module, source, stringOf(source)!, { names: [], isType, isRequire })
  const specifiers = isRequire ? [node] : [...(node.specifiers ?? [])]
  // Unlike `import 'a'`, `import {} from 'a'` is erased.
  const opening = module.tree.code.slice(node.start, source.start)
  if (specifiers.length === 0 && opening.replace(COMMENT, '').includes('{')) from.bindings = []

  for (const specifier of specifiers) {
    const isDefault = specifier.type === 'ImportDefaultSpecifier'
    const imported = nameOf(specifier.imported) ?? (isDefault ? 'default' : '*')
    const binding = bind(
      from,
      imported,
      isType || specifier.importKind === 'type' ? 'type' : 'none',
    )
    if (imported === '*') binding.members = new Set()
    module.bindings.set((specifier.local ?? specifier.id)!.name!, binding)
  }
  return true
}

function bind(from: Import, imported: string, use: Binding['use']): Binding {
  const binding = { from, imported, use }
  from.names.push(imported)
  ;(from.bindings ??= []).push(binding)
  return binding
}

function readExport(module: Module, node: Node): boolean {
  if (node.type === 'TSExportAssignment') module.hasUnknownNames = true
  if (!node.type.startsWith('Export')) return false

  const { declaration, source } = node
  if (node.type === 'ExportDefaultDeclaration') {
    const value = unwrapped(declaration!)
    exportLocal(module, 'default', isName(value) ? value.name : undefined, false)
    return false
  }
  if (declaration) {
    exportDeclared(module, declaration)
    return false
  }

  const isType = node.exportKind === 'type'
  const from =
    source &&
    addImport(module, source, stringOf(source)!, {
      names: [],
      bindings: [],
      isType,
      isReexport: true,
    })
  if (from && node.type === 'ExportAllDeclaration') {
    const binding = bind(from, '*', isType ? 'type' : 'value')
    module.forwards.push({ name: nameOf(node.exported) ?? '*', binding })
  }

  for (const specifier of node.specifiers ?? []) {
    const [local, name] = [nameOf(specifier.local)!, nameOf(specifier.exported)!]
    const isOfType = isType || specifier.exportKind === 'type'
    if (from) {
      module.forwards.push({ name, binding: bind(from, local, isOfType ? 'type' : 'value') })
    } else exportLocal(module, name, local, isOfType)
  }
  return true
}

function exportLocal(
  module: Module,
  name: string,
  local: string | undefined,
  isType: boolean,
): void {
  const binding = local === undefined ? undefined : module.bindings.get(local)
  if (!binding) return void module.ownNames.add(name)

  module.forwards.push({ name, binding, isType })
  binding.members = undefined
  if (!isType && binding.use !== 'type') binding.use = 'value'
}

function exportDeclared(module: Module, declaration: Node): void {
  const { tree } = module
  if (declaration.type === 'TSImportEqualsDeclaration') {
    return exportLocal(module, declaration.id!.name!, declaration.id!.name, false)
  }

  const patterns = [...(declaration.declarations ?? [declaration])].flatMap(({ id }) => id ?? [])
  for (const pattern of patterns) if (!isName(pattern)) assertComplete(tree, pattern)
  for (const name of namesIn(tree, patterns)) module.ownNames.add(name)
}
