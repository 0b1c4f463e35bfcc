/** What a file imports, defines and passes on. The index reads it this one way at every depth. */
import type { FileFacts, Forward, ImportSite } from '../../facts.ts'
import type { LineMap } from '../../shared/index.ts'
import { faultAt, type ParsedScript } from '../parse.ts'
import { readCommonJs } from './commonjs.ts'
import type { ImportDetail, ModuleDetail } from './detail.ts'
import { readDocImports } from './doc-imports.ts'
import { type Binding, givesModule, type Import, type Module } from './module.ts'
import { readStatements } from './statements.ts'
import { Tree } from './tree.ts'
import { readWords } from './words.ts'

export interface ModuleFacts extends Pick<
  FileFacts<ModuleDetail>,
  'imports' | 'forwards' | 'ownNames' | 'templateFault' | 'detail'
> {
  /** Positions in `imports`, by the offset of the specifier, of those that give one module. */
  importSites: ReadonlyMap<number, number>
}

/** What JSX compiles to calls of, unless a comment names another. */
const JSX_FACTORIES = ['React', 'h', 'Fragment']

/** It throws `MissingNode` if the script's tree is a lazy one, and does not suffice. */
export function readModule(
  text: string,
  script: ParsedScript,
  lines: LineMap,
  needsErasure = true,
): ModuleFacts {
  const module: Module = {
    tree: new Tree(script.program, script.code, script.comments),
    imports: new Map(),
    bindings: new Map(),
    forwards: [],
    ownNames: new Set(),
    hasUnknownNames: script.component !== undefined,
  }
  const erases = needsErasure && (script.dialect === 'ts' || script.dialect === 'tsx')

  const statements = readStatements(module)
  noteImplicitUses(module, text, script)
  readWords(module, statements, erases)
  readCommonJs(module)
  if (script.isJavaScript) readDocImports(module)

  const imports = [...module.imports.values()].sort((a, b) => a.start - b.start)
  const importSites = new Map(
    imports.flatMap((each, site) => (givesModule(each) ? [[each.start, site]] : [])),
  )
  const forwards = module.forwards.map(
    ({ name, binding: { from, imported, use }, isType }): Forward => ({
      name,
      site: importSites.get(from.start)!,
      imported,
      ...((isType || use === 'type') && { typeOnly: true }),
    }),
  )
  const failure = script.templateFailure
  const hasNames = module.ownNames.size + forwards.length > 0 || !/\bexports\b/.test(script.code)

  return {
    imports: imports.map((each) => siteOf(each, script.code, lines, erases)),
    ...(failure && {
      templateFault: { ...faultAt(failure, lines), isUnsupported: failure.isUnsupported === true },
    }),
    ...(forwards.length > 0 && { forwards }),
    ...(hasNames && !module.hasUnknownNames && { ownNames: [...module.ownNames] }),
    detail: { imports: imports.map((each) => detailOf(each, erases)) },
    importSites,
  }
}

/** JSX uses its factory, and a template that was not read may use any name that it spells. */
function noteImplicitUses({ bindings }: Module, text: string, script: ParsedScript): void {
  const { code, dialect } = script
  const hasUnreadMarkup = script.component !== undefined && !script.template
  const used = new Set<string>()
  const spell = (name: string): string =>
    hasUnreadMarkup ? name.replace(/[-$]/g, '').toLowerCase() : name

  if (dialect === 'tsx' && /<\/|\/>/.test(code)) {
    const named = Array.from(code.matchAll(/@jsx(?:Frag)?\s+([\w$]+)/g), ([, name]) => name)
    for (const name of [...JSX_FACTORIES, ...named]) used.add(spell(name))
  }
  for (const { index, 0: word } of hasUnreadMarkup ? text.matchAll(/[\p{ID_Continue}$-]+/gu) : []) {
    // The markup is what the code has blanked.
    if (code[index] !== text[index]) {
      for (const name of [word, ...word.split('-')]) used.add(spell(name))
    }
  }

  for (const [name, binding] of used.size > 0 ? bindings : []) {
    if (binding.use === 'type' || !used.has(spell(name))) continue
    binding.use = 'value'
    binding.members = undefined
  }
}

const isUnused = ({ use, isMentioned }: Binding): boolean => use === 'none' && !isMentioned

function siteOf(each: Import, code: string, lines: LineMap, erases: boolean): ImportSite {
  const { specifier, start, end, names, bindings = [] } = each
  const quote = /['"`]/.test(code[start]) && code[end - 1] === code[start] ? 1 : 0
  const site: ImportSite = { name: specifier, ...lines.span(start + quote, end - quote), names }
  const hasOnlyTypes = bindings.length > 0 && bindings.every(({ use }) => use === 'type')
  const members = bindings.length === 1 ? bindings[0].members : undefined

  if (each.isType || hasOnlyTypes) site.typeOnly = true
  else if (erases && bindings.length > 0 && bindings.every(isUnused)) site.unused = true
  if (members?.size) site.members = [...members]
  if (each.isDynamic) site.dynamic = true
  if (each.isReexport) site.reexport = true
  if (each.pattern) site.pattern = each.pattern
  if (each.isComputed) site.computed = true
  return site
}

function detailOf(
  { isRequire, isType, isAmbient, bindings }: Import,
  erases: boolean,
): ImportDetail {
  const detail: ImportDetail = {}
  if (isRequire) detail.isRequire = true
  if (isType || isAmbient) detail.isType = true
  else if (erases && bindings) detail.uses = bindings.map(({ use }) => use)
  return detail
}
