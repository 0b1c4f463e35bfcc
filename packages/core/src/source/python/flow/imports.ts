import { NO_SYMBOL, type SourceSymbol } from '../../facts.ts'
import { childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { importedNames } from '../extract/imports.ts'
import { MODULE } from './names.ts'
import { rangeOf, type Reader } from './reader.ts'

/** `import a.b` binds `a`, and makes `b` an attribute of that. */
export function readImport(node: SyntaxNode, reader: Reader): void {
  for (const { path, alias } of importedNames(node)) {
    const site = reader.file.importSites.get(path.start)!
    const parts = path.children.filter(({ named }) => named)
    const names = parts.map((part) => reader.file.text(part))

    let module = reader.emit({ op: 'package', site, name: names.join('.'), ...rangeOf(path) })
    for (let count = names.length - 1; count > 0 && !alias; count--) {
      const outer = reader.emit({
        op: 'package',
        site,
        name: names.slice(0, count).join('.'),
        ...rangeOf(parts[count - 1]),
      })
      reader.set(outer, names[count], module, path)
      module = outer
    }
    reader.names.bind(reader.nameOf(alias ?? parts[0]), module, path)
  }
}

export function readImportFrom(node: SyntaxNode, reader: Reader): void {
  const site = reader.file.importSites.get(node.children[1].start)!
  const { name } = reader.file.facts.imports[site]
  if (childByType(node, 'wildcard_import')) {
    reader.emit({
      op: 'inherit',
      object: MODULE,
      from: reader.emit({ op: 'package', site, name, ...rangeOf(node.children[1]) }),
    })
    const { module, facts } = reader.file
    reader.names.replaceDefinitions((one) => {
      const symbol = facts.symbols[module.variables.get(one)?.symbol ?? NO_SYMBOL] as
        | SourceSymbol
        | undefined
      return symbol !== undefined && symbol.kind !== 'variable'
    })
  }

  for (const { path, alias } of importedNames(node)) {
    const value = reader.emit({
      op: 'package',
      site,
      name,
      member: reader.file.text(path),
      ...rangeOf(path),
    })
    reader.names.bind(reader.nameOf(alias ?? path), value, path)
  }
}
