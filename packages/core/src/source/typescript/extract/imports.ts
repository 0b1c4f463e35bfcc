import type * as ast from 'oxc-parser'
import type { ImportSite } from '../../facts.ts'
import type { Context } from './context.ts'
import { noteImport } from './libraries/index.ts'
import { isIdentifier, keyName, stringValue, unwrap } from './nodes.ts'
import { localValue, member, raw, type RawTerm, termOf, UNKNOWN } from './raw-terms.ts'
import { addImport } from './sites.ts'
import { typeNamed, valueNamed } from './types.ts'
import { visit } from './visit.ts'

function importedName(specifier: ast.ImportDeclarationSpecifier): string {
  if (specifier.type === 'ImportSpecifier') return keyName(specifier.imported)!
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
}

export function visitImport(node: ast.ImportDeclaration, context: Context): void {
  const { specifiers } = node
  const onlyTypes = specifiers.every((each) => 'importKind' in each && each.importKind === 'type')
  const typeOnly = node.importKind === 'type' || (specifiers.length > 0 && onlyTypes)
  const module = addImport(context, node.source, 'import', specifiers.map(importedName), typeOnly)

  for (const specifier of specifiers) {
    const name = importedName(specifier)
    const local = specifier.local.name
    noteImport(context, local, node.source.value, name)

    if (specifier.type === 'ImportNamespaceSpecifier') bindImport(context, local, module)
    else {
      bindImport(context, local, member(module, name), raw({ is: 'typeMember', of: module, name }))
    }
  }
}

export function visitImportEquals(node: ast.TSImportEqualsDeclaration, context: Context): void {
  const { id, moduleReference: target } = node

  if (target.type !== 'TSExternalModuleReference') {
    const value = valueNamed(target, context, 'namespace')
    return bindImport(context, id.name, value, typeNamed(target, context))
  }

  const module = addImport(context, target.expression, 'require', ['*'], node.importKind === 'type')
  context.file.isModule = true
  bindImport(context, id.name, module, raw({ is: 'instance', of: module }))
}

/** An import may be a value, a type or both. A local declaration can only be the other one. */
function bindImport({ file, scope }: Context, name: string, value: RawTerm, type?: RawTerm): void {
  const binding = scope.declare(name)
  binding.isImport = true

  file.afterDeclarations.push(() => {
    if (!binding.isValue) scope.declareValue(name, value)
    if (type && !binding.types) scope.declareType(name, type)
  })
}

export function visitDynamicImport(node: ast.ImportExpression, context: Context): RawTerm {
  if (node.options) visit(node.options, context)

  if (stringValue(node.source) === undefined) {
    visit(node.source, context)
    return UNKNOWN
  }
  return raw({ is: 'promise', of: addImport(context, node.source, 'import', ['*']) })
}

/** Returns nothing unless the call has the form of a `require` of one fixed module. */
export function visitRequire(
  node: ast.CallExpression | ast.NewExpression,
  context: Context,
): RawTerm | undefined {
  const [source] = node.arguments
  if (node.arguments.length !== 1 || stringValue(source) === undefined) return undefined
  if (isOwnRequire(context)) return undefined

  context.file.isModule = true
  return addImport(context, source, 'require', ['*'])
}

/** The file's own `require`, unless `createRequire` made it. */
function isOwnRequire({ scope }: Context): boolean {
  const binding = scope.find('require', 'value')
  if (!binding) return false

  const value = binding.values[0] && localValue(binding.values[0])
  if (value?.is === 'external') return false

  const callee = value?.is === 'call' ? termOf(value.callee) : undefined
  return !(callee && 'name' in callee && callee.name === 'createRequire')
}

/** `const { a, b } = require(…)` and its `await import(…)` take those names only. */
export function nameImports(pattern: ast.ObjectPattern, init: ast.Node, site?: ImportSite): void {
  const value = unwrap(init)
  const isImport = value.type === 'AwaitExpression' && value.argument.type === 'ImportExpression'
  const isRequire = value.type === 'CallExpression' && isIdentifier(value.callee, 'require')
  if (!site || !(isImport || isRequire)) return

  site.names = pattern.properties.map(
    (property) => (property.type === 'Property' && keyName(property.key, property.computed)) || '*',
  )
}
