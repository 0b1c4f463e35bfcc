import type * as ast from 'oxc-parser'
import type { Context } from './context.ts'
import { noteImport } from './libraries/index.ts'
import { keyName, stringValue } from './nodes.ts'
import { member, raw, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { moduleAt } from './sites.ts'
import { typeNamed, valueNamed } from './types.ts'
import { visit } from './visit.ts'

function importedName(specifier: ast.ImportDeclarationSpecifier): string {
  if (specifier.type === 'ImportSpecifier') return keyName(specifier.imported)!
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
}

export function visitImport(node: ast.ImportDeclaration, context: Context): void {
  const { specifiers } = node
  const module = moduleAt(node.source, 'import', context)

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

  const module = moduleAt(target.expression, 'require', context)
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
  return raw({ is: 'promise', of: moduleAt(node.source, 'import', context) })
}

/** Returns nothing unless the call is a `require` of one fixed module. */
export function visitRequire(
  node: ast.CallExpression | ast.NewExpression,
  context: Context,
): RawTerm | undefined {
  const [source] = node.arguments
  if (!source || !context.file.importSites.has(source.start)) return undefined

  context.file.isModule = true
  return moduleAt(source, 'require', context)
}
