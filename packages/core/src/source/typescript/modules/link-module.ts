/** Links a file's imports to files and packages. It needs no other file's facts. */
import type { FileFacts, ImportSite } from '../../facts.ts'
import type { ImportLink } from '../../links.ts'
import { EXTERNAL_IMPORT, UNRESOLVED_IMPORT } from '../../shared/index.ts'
import { originOfSpecifier } from '../origins.ts'
import { isDeclarationFile } from '../parse.ts'
import type { EmitOptions, Resolution, Resolver } from '../resolution.ts'
import type { ImportDetail, ModuleDetail, Use } from './detail.ts'
import type { MatchFiles } from './match-files.ts'

export function linkModule(
  { file, imports, detail }: FileFacts<ModuleDetail>,
  resolve: (site: number, kind: 'import' | 'require') => Resolution,
  emitOptions: Resolver['emitOptions'],
  matchFiles: MatchFiles,
): ImportLink[] {
  let options: EmitOptions | undefined
  const readOptions = (): EmitOptions => (options ??= emitOptions(file))

  function targetsOf({ pattern, computed }: ImportSite, at: number): ReturnType<MatchFiles> {
    if (computed) return 'unresolved'
    if (pattern) return matchFiles(file, pattern)
    const resolution = resolve(at, detail.imports[at].isRequire ? 'require' : 'import')
    return typeof resolution === 'string'
      ? resolution
      : [resolution.file, ...(resolution.others ?? [])]
  }

  return imports.map((site, at) => {
    const link = linkOf(site, targetsOf(site, at))
    const erasure = [file, ...link.targets].some(isDeclarationFile)
      ? true
      : erasureOf(site, detail.imports[at], readOptions)

    if (erasure !== true && erasure.length > 0) link.erasedNames = erasure
    if ((erasure === true) !== (site.typeOnly === true)) link.erased = erasure === true
    return link
  })
}

function linkOf({ name, pattern }: ImportSite, targets: ReturnType<MatchFiles>): ImportLink {
  if (targets === 'unresolved') return { ...UNRESOLVED_IMPORT }
  if (typeof targets !== 'string') {
    // A pattern that matches nothing is known to bring in none of the project's files.
    if (targets.length === 0) return { ...EXTERNAL_IMPORT }
    return {
      status: pattern || targets.length === 1 ? 'resolved' : 'ambiguous',
      targets,
      symbols: [],
    }
  }
  const origin = originOfSpecifier(pattern ? name.replace(/\/[^/]*\*.*/s, '') : name)
  return {
    ...EXTERNAL_IMPORT,
    ...(origin && { origin }),
    ...(targets !== 'external' && { notFound: targets }),
  }
}

/** `true` if the compiler leaves out the whole import, and otherwise the names that it leaves out. */
function erasureOf(
  { names }: ImportSite,
  { isType, uses }: ImportDetail,
  readOptions: () => EmitOptions,
): true | string[] {
  if (isType) return true
  if (!uses || (uses.length > 0 && uses.every((use) => use === 'value'))) return []

  const options = readOptions()
  const keepsNames = options.verbatimModuleSyntax || options.preserveValueImports
  const keepsStatements =
    options.verbatimModuleSyntax ||
    /^(?:preserve|error)$/i.test(options.importsNotUsedAsValues ?? '')
  const isKept = (use: Use): boolean | undefined =>
    use === 'value' ||
    (use !== 'type' && keepsNames) ||
    (use === 'metadata' && options.emitDecoratorMetadata)

  const kept = new Set(names.filter((_, at) => isKept(uses[at])))
  return kept.size > 0 || keepsStatements ? names.filter((name) => !kept.has(name)) : true
}
