/** Reads the declarations that unplugin-auto-import, unplugin-vue-components and Nuxt generate. */
import type * as ast from 'oxc-parser'
import { dirname, join } from 'pathe'
import { keyName } from '../extract/nodes.ts'
import { mayBeDeep } from '../nesting.ts'
import { parseCode, type ParseFailure, TOO_DEEP } from '../parse.ts'
import type { AutoImport, AutoImports } from '../surroundings.ts'

/** It may be wrapped, as in `UnwrapRef<typeof import('./a')['b']>`. */
const TYPE_OF_IMPORT =
  /\btypeof import\(\s*(['"])(.+?)\1\s*,?\s*\)(?:\s*\[\s*['"]([^'"]+)['"]\s*\]|\s*\.([\w$]+))?/
const INSTALLED = /^.*\bnode_modules\/((?:@[^/]+\/)?[^/]+)/
/** Nuxt's own modules. It generates the one for `$fetch`. */
const OF_NUXT = /^#app(?:\/|$)|(?:^#build|\.nuxt)\/fetch(?:\.mjs)?$/
/** Nuxt wraps these, and they stay what they are. */
const GLOBALS = new Set(['setInterval', 'requestIdleCallback', 'cancelIdleCallback'])

export const noAutoImports = (): AutoImports => ({
  values: new Map(),
  types: new Map(),
  inTemplates: new Map(),
  components: new Map(),
})

/** Adds what one file declares to `tables`. */
export function readDeclarations(
  file: string,
  text: string,
  tables: AutoImports,
): ParseFailure | undefined {
  // Thousands of entries with no semicolon would look like one long expression.
  const isDeep = mayBeDeep(text.replaceAll('typeof import(', ';import('))
  const parsed = isDeep ? TOO_DEEP : parseCode(text, 'dts')
  if (!('program' in parsed)) return parsed

  function entryOf(specifier: string, imported: string): AutoImport {
    const isPath = specifier.startsWith('.')
    const from = isPath ? join(dirname(file), specifier) : specifier
    const installed = OF_NUXT.test(from) ? 'nuxt' : INSTALLED.exec(from)?.[1]
    return installed ? { from: installed, isPath: false, imported } : { from, isPath, imported }
  }

  function declare(table: Map<string, AutoImport>, key: ast.Node, { start, end }: ast.Span): void {
    const [, , specifier, indexed, member] = TYPE_OF_IMPORT.exec(text.slice(start, end)) ?? []
    const name = keyName(key)
    if (name && specifier) table.set(name, entryOf(specifier, indexed ?? member ?? '*'))
  }

  function readInterface({ id, body }: ast.TSInterfaceDeclaration): void {
    const isOfComponents = /^_?Global(?:Components|Directives)$/.test(id.name)
    if (!isOfComponents && id.name !== 'ComponentCustomProperties') return
    for (const member of body.body) {
      if (member.type !== 'TSPropertySignature') continue
      declare(isOfComponents ? tables.components : tables.inTemplates, member.key, member)
    }
  }

  function readExport(
    { source, specifiers, exportKind }: ast.ExportNamedDeclaration,
    isTop: boolean,
  ): void {
    for (const specifier of source ? specifiers : []) {
      const name = keyName(specifier.exported)!
      const entry = entryOf(source!.value, keyName(specifier.local)!)
      const isType = exportKind === 'type' || specifier.exportKind === 'type'
      // Nuxt's `imports.d.ts` is a list of exports.
      const ofValues = isTop ? [tables.values, tables.inTemplates] : []
      const chosen = isType ? [tables.types] : ofValues
      for (const table of chosen) if (!table.has(name)) table.set(name, entry)
    }
  }

  function read(node: ast.Node, place: 'top' | 'global' | 'module'): void {
    if (node.type === 'ExportNamedDeclaration') {
      if (node.declaration) read(node.declaration, place)
      else readExport(node, place === 'top')
    } else if (node.type === 'TSInterfaceDeclaration') {
      readInterface(node)
    } else if (node.type === 'VariableDeclaration' && place !== 'module') {
      const table = place === 'global' ? tables.values : tables.components
      for (const declarator of node.declarations) declare(table, declarator.id, declarator)
    } else if (node.type === 'TSModuleDeclaration' && place === 'top') {
      for (const inner of node.body?.body ?? []) read(inner, node.global ? 'global' : 'module')
    }
  }

  for (const node of parsed.program.body) read(node, 'top')
  for (const name of GLOBALS) {
    if (tables.values.get(name)?.isPath === false) tables.values.delete(name)
  }
  return undefined
}
