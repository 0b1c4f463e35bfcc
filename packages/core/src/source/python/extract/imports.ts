import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'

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

/** Any module offers the names that it imports. The site is the last one added. */
function addForward({ facts }: FileReader, name: string, imported: string, scope: Scope): void {
  if (scope.kind !== 'module') return
  ;(facts.forwards ??= []).push({ name, site: facts.imports.length - 1, imported })
}

function importedNames(node: SyntaxNode): { path: SyntaxNode; alias?: SyntaxNode }[] {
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
  reader.facts.imports.push({
    name,
    names,
    ...reader.lines.span(module.start, module.end),
    ...(reader.typeChecking && { typeOnly: true }),
    ...(reader.facts.symbols[scope.caller]?.hasBody && { dynamic: true }),
  })
  return name
}
