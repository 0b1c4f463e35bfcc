/** Imports, exports and namespaces. */
import type * as ast from 'oxc-parser'
import { DATA, OPAQUE, type Register } from '../../flow.ts'
import { keyName, stringValue, unwrap } from '../extract/nodes.ts'
import { named } from './functions.ts'
import type { Reader } from './reader.ts'

/** The module that a specifier names. */
export function readImported(source: ast.Node, reader: Reader, isCommonJs = false): Register {
  const node = unwrap(source)
  if (node.type === 'ConditionalExpression') {
    reader.value(node.test)
    const branches = [node.consequent, node.alternate]
    return reader.either(branches.map((one) => readImported(one, reader, isCommonJs)))
  }

  reader.value(node)
  const site = reader.importAt(node)
  // With a query such as `?raw`, the bundler gives something else than the module.
  if (
    site === undefined ||
    /\?(?:raw|url|inline|(?:shared)?worker)\b/.test(reader.file.facts.imports[site].name)
  ) {
    return OPAQUE
  }
  return reader.emit({ op: 'module', site, ...(isCommonJs && { isCommonJs }) })
}

/** `import.meta.glob`, or `require.context`, whose result is called to get a module. */
export function readGlob(source: ast.Node, reader: Reader, form: 'glob' | 'context'): Register {
  const site = reader.importAt(source)!
  const { pattern, dynamic } = reader.file.facts.imports[site]
  if (!pattern) return OPAQUE
  if (form === 'glob') return reader.emit({ op: 'modules', site, ...(dynamic && { isLazy: true }) })
  return reader.get(reader.emit({ op: 'modules', site, isLazy: true }), DATA, source)
}

export function readImport({ source, specifiers }: ast.ImportDeclaration, reader: Reader): void {
  const module = readImported(source, reader)
  for (const specifier of specifiers) {
    const { local, type } = specifier
    const name = type === 'ImportSpecifier' ? keyName(specifier.imported)! : 'default'
    const isWhole = type === 'ImportNamespaceSpecifier'
    reader.bind(local.name, isWhole ? module : reader.get(module, reader.text(name), local))
  }
}

export function readImportEquals(node: ast.TSImportEqualsDeclaration, reader: Reader): void {
  const target = node.moduleReference
  const isModule = target.type === 'TSExternalModuleReference'
  const value = isModule ? readImported(target.expression, reader, true) : named(target, reader)
  reader.bind(node.id.name, value)
}

export function readExportAll(node: ast.ExportAllDeclaration, reader: Reader): void {
  if (node.exportKind === 'type') return
  const from = readImported(node.source, reader)
  if (node.exported) exportAs(node.exported, from, reader)
  else reader.emit({ op: 'inherit', object: reader.exports, from })
}

export function readExportList(node: ast.ExportNamedDeclaration, reader: Reader): void {
  const module = node.source && readImported(node.source, reader)
  for (const { local, exported } of node.specifiers) {
    const name = keyName(local)!
    const value = module === null ? reader.read(name) : reader.get(module, reader.text(name), local)
    exportAs(exported, value, reader)
  }
}

export function exportAs(name: ast.Node, value: Register, reader: Reader): void {
  reader.set(reader.exports, reader.text(keyName(name)!), value, name)
}

/** Blocks of one name, and a function or class of that name, are one object. */
export function readNamespace(node: ast.TSModuleDeclaration, reader: Reader): void {
  if (node.declare || !node.body) return
  const path: ast.Node[] = []
  let root: ast.Node = node.id
  for (; root.type === 'TSQualifiedName'; root = root.left) path.unshift(root.right)
  if (root.type !== 'Identifier') return

  const make = ({ start, end }: ast.Span): Register =>
    reader.emit({ op: 'object', keys: [], values: [], at: start, end })
  if (!reader.scope.names?.has(root.name)) reader.bind(root.name, make(root))

  const outer = reader.exports
  reader.exports = reader.read(root.name)
  for (const name of path) {
    const inner = make(name)
    exportAs(name, inner, reader)
    reader.exports = inner
  }
  reader.value(node.body)
  reader.exports = outer
}

/** Members are often keys, so each gets a text of its own. */
export function readEnum({ id, body }: ast.TSEnumDeclaration, reader: Reader): void {
  const names = body.members.map((member) => keyName(member.id) ?? '')
  const values = body.members.map(({ initializer }, at) =>
    reader.text(stringValue(initializer ?? undefined) ?? `${id.name}.${names[at]}`),
  )
  const keys = names.map((name) => reader.text(name))
  reader.declare(id.name, reader.emit({ op: 'object', keys, values, at: id.start, end: id.end }))
}
