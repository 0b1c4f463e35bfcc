import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { argumentsOf, argumentValue, leadingText, operandOf, stringRange } from './syntax.ts'

const MODULE_NAME = /^[\p{L}\d_.]+$/u

/** `import a.b` binds `a`, and `import a.b as c` binds `a.b`. */
export function readImport(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  for (const { path, alias } of importedNames(node)) {
    const specifier = addImportSite(reader, path, ['*'], scope)
    const [top] = path.children
    const value = reader.terms.add(['module', alias ? specifier : reader.text(top)])
    reader.bind(alias ?? top, value, scope)
    reader.importedNames.set(reader.text(alias ?? top), reader.text(alias ?? top))
  }
}

export function readImportFrom(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const module = node.children[1]
  if (childByType(node, 'wildcard_import')) {
    reader.detail.stars.push(addImportSite(reader, module, ['*'], scope))
    addForward(reader, '*', '*', scope)
    return
  }

  const imported = importedNames(node)
  const names = imported.map(({ path }) => reader.text(path))
  const specifier = addImportSite(reader, module, names, scope)
  for (const [index, { path, alias }] of imported.entries()) {
    reader.bind(alias ?? path, reader.terms.add(['import', specifier, names[index]]), scope)
    reader.importedNames.set(reader.text(alias ?? path), names[index])
    addForward(reader, reader.text(alias ?? path), names[index], scope)
  }
}

/** `import_module("a.b")`. A name that is only known to start with `a.` means `a.*`: any module in it. */
export function readDynamicImport(reader: FileReader, call: SyntaxNode, scope: Scope): void {
  const callee = operandOf(call)
  const written = reader.lastName(callee)
  const exported = callee.type === 'identifier' ? reader.importedNames.get(written) : written
  if (exported !== 'import_module' && written !== '__import__') return
  if (callee.type === 'attribute' && !reader.importedNames.has(reader.text(operandOf(callee)))) {
    return
  }
  const [first, base] = argumentsOf(call).map(argumentValue)
  if (!first) return

  let start = leadingText(first, reader.source)
  if (start.startsWith('.') && base && stringRange(base)) {
    start = leadingText(base, reader.source) + start
  } else if (start.startsWith('.') && !/^__(?:package|name)__$/.test(reader.text(base ?? first))) {
    start = ''
  }
  const name = stringRange(first) ? start : start.slice(0, start.lastIndexOf('.') + 1)
  const isKnown = MODULE_NAME.test(name)

  reader.importSites.set(call.children[1].start, reader.facts.imports.length)
  reader.facts.imports.push({
    name: isKnown ? name + (stringRange(first) ? '' : '*') : reader.text(first).split('\n', 1)[0],
    names: ['*'],
    ...reader.lines.span(first.start, first.end),
    ...(!isKnown && { computed: true }),
    ...(reader.facts.symbols[scope.caller]?.hasBody && { dynamic: true }),
  })
}

/** Any module offers the names that it imports. The site is the last one added. */
function addForward({ facts }: FileReader, name: string, imported: string, scope: Scope): void {
  if (scope.kind !== 'module') return
  ;(facts.forwards ??= []).push({ name, site: facts.imports.length - 1, imported })
}

export function importedNames(node: SyntaxNode): { path: SyntaxNode; alias?: SyntaxNode }[] {
  return node.children
    .filter((child) => child.field === 'name')
    .map((item) =>
      item.type === 'aliased_import'
        ? { path: item.children[0], alias: childByField(item, 'alias') }
        : { path: item },
    )
}

function addImportSite(
  reader: FileReader,
  module: SyntaxNode,
  names: string[],
  scope: Scope,
): string {
  const name = reader.text(module).replace(/[\s\\]/g, '')
  reader.importSites.set(module.start, reader.facts.imports.length)
  reader.facts.imports.push({
    name,
    names,
    ...reader.lines.span(module.start, module.end),
    ...(reader.typeChecking && { typeOnly: true }),
    ...(reader.facts.symbols[scope.caller]?.hasBody && { dynamic: true }),
  })
  return name
}
