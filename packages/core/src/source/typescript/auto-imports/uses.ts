/** Finds the names that a file uses without declaring them, and writes the imports that they get. */
import type * as ast from 'oxc-parser'
import { keyName } from '../extract/nodes.ts'
import { type Excerpt, type Part, spelled } from '../generated-code.ts'
import { findWords } from '../modules/find-words.ts'
import { createScopes } from '../modules/scopes.ts'
import { type Node, Tree } from '../modules/tree.ts'
import { useAt } from '../modules/uses.ts'
import type { ParsedScript } from '../parse.ts'
import type { AutoImport, AutoImports } from '../surroundings.ts'
import { topLevelNames } from '../top-level.ts'
import { importOf } from './statements.ts'

/** A name in one of these is declared there, or is another file's. */
const NO_USE =
  /^(?:(?:Import|Export)\w*Specifier|ExportAllDeclaration|TS(?:DeclareFunction|EmptyBodyFunctionExpression|EnumMember))$/

export interface Additions {
  readonly imports: Part[]
  /** The file's statements, less what they took from `#imports` and `#components`. */
  readonly body: ast.Program['body']
}

/** `origin` gives the place in the file of an offset in the script's code. */
export function autoImportsOf(
  file: string,
  script: ParsedScript,
  tables: AutoImports,
  origin: (offset: number) => number,
): Additions {
  const imports: Part[] = []
  const at = (text: string, offset: number): Excerpt =>
    spelled(text, { start: origin(offset), end: origin(offset) + text.length })

  const body = script.program.body.flatMap((node): ast.Program['body'] => {
    if (node.type !== 'ImportDeclaration' || node.specifiers.length === 0) return [node]
    const { value: module } = node.source
    if (module !== '#imports' && module !== '#components') return [node]

    const specifiers = node.specifiers.filter((specifier) => {
      if (specifier.type !== 'ImportSpecifier') return true
      const name = keyName(specifier.imported)!
      const table = module === '#imports' ? tables.values : tables.components
      const entry = table.get(name) ?? tables.types.get(name)
      if (!entry) return true

      const isType = [node, specifier].some(({ importKind }) => importKind === 'type')
      const local = at(specifier.local.name, specifier.local.start)
      imports.push(...importOf(file, local, entry, isType || !table.has(name)))
      return false
    })
    return specifiers.length > 0 ? [{ ...node, specifiers }] : []
  })

  for (const [name, { offset, entry, isType }] of freeNames(script, tables)) {
    imports.push(...importOf(file, at(name, offset), entry, isType))
  }
  return { imports, body }
}

/** Whether the text spells any of the names. If not, it need not be parsed in full. */
export function mayAutoImport(text: string, { values, types }: AutoImports): boolean {
  const spells = (table: Map<string, AutoImport>): boolean =>
    !findWords(text, table)[Symbol.iterator]().next().done
  return text.includes('#components') || spells(values) || spells(types)
}

function freeNames(
  script: ParsedScript,
  { values, types }: AutoImports,
): Map<string, { offset: number; entry: AutoImport; isType: boolean }> {
  const { program, code, comments } = script
  const tree = new Tree(program, code, comments)
  const findDeclaration = createScopes(tree)
  const declared = topLevelNames(script)
  const found: ReturnType<typeof freeNames> = new Map()

  for (const isType of script.isJavaScript ? [false] : [false, true]) {
    for (const [offset, name, entry] of findWords(code, isType ? types : values)) {
      if (declared.has(name) || found.has(name)) continue
      const path = tree.pathTo(offset)
      if (!path || NO_USE.test(path.at(-2)!.type)) continue

      const isUse = isType
        ? namesType(name, path)
        : useAt(tree, path) === 'value' && !findDeclaration(name, path)
      if (isUse) found.set(name, { offset, entry, isType })
    }
  }
  return found
}

function namesType(name: string, path: readonly Node[]): boolean {
  const declaresIt = (node: Node): boolean => {
    const { typeParameters } = node as { typeParameters?: ast.TSTypeParameterDeclaration | null }
    return typeParameters?.params.some((parameter) => parameter.name.name === name) === true
  }
  const isInType = /^TS(?:TypeReference|ClassImplements|InterfaceHeritage)$/.test(path.at(-2)!.type)
  return isInType && !path.some(declaresIt)
}
