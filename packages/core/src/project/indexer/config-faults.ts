/** A manifest or tsconfig that cannot be read would leave imports unresolved without a word. */
import { basename } from 'pathe'
import type { ProjectFault, SyntaxFault } from '../../source/index.ts'
import { conflictIn, LineMap } from '../../source/shared/index.ts'
import { parentOf, pathWithin } from '../../util/index.ts'
import { findMissingBases } from './missing-bases.ts'
import type { SourceFile } from './source-file.ts'
import type { Layout } from './sources.ts'
import { findAutoImportFaults } from './surroundings.ts'

const OWN_CONFIG = /^(?!(?:.*\/)?node_modules\/).*\.(?:json|toml)$/s
const OF_ITS_FOLDER = /(?:^|\/)(?:package\.json|[jt]sconfig\.json|Cargo\.toml|pyproject\.toml)$/

const known = new WeakMap<SourceFile, Promise<SyntaxFault | undefined>>()

export async function findFaults(root: string, layout: Layout): Promise<ProjectFault[]> {
  const { tree, configs } = layout
  const faults = [...tree.unreadableFolders].map(([folder, message]): ProjectFault => ({
    file: folder,
    ...atStart(message),
    affects: '',
  }))

  for (const path of [...configs.keys()].sort()) {
    const content = configs.get(path)
    const file = content && pathWithin(root, path)
    if (!file || !OWN_CONFIG.test(file)) continue

    if (!known.has(content)) known.set(content, faultOf(file, content))
    const fault = (await known.get(content)) ?? folderFault(path, content)
    const affects = OF_ITS_FOLDER.test(file) ? parentOf(file) : ''
    if (fault) faults.push({ file, ...fault, affects })
  }
  const broken = new Set(faults.map(({ file }) => file))
  return [
    ...faults,
    ...(await findMissingBases(root, layout)).filter(({ file }) => !broken.has(file)),
    ...(await findAutoImportFaults(layout.autoImports)),
  ]
}

function atStart(message: string): SyntaxFault {
  return { message, line: 1, column: 1 }
}

/** The module resolver takes these characters for a fragment, a query or a pattern. */
function folderFault(path: string, { text }: SourceFile): SyntaxFault | undefined {
  const character = /[#?*]/.exec(path)?.[0]
  if (!character || !text.includes('"paths"')) return undefined
  return atStart(
    `Its \`paths\` cannot be followed below a folder with \`${character}\` in its name.`,
  )
}

async function faultOf(file: string, content: SourceFile): Promise<SyntaxFault | undefined> {
  const { text, error, isUtf16 } = content
  if (error) return atStart(error)
  if (file.endsWith('.toml')) return conflictIn(text) ?? tomlFault(text)

  // The module resolver reads JSON files by itself.
  if (isUtf16) return atStart('The file is UTF-16. Save it as UTF-8.')
  if (isJson(text)) return undefined
  if (/\r(?!\n)/.test(text)) return atStart('Its lines end in a lone CR. Save it with LF or CRLF.')
  return conflictIn(text) ?? jsonFault(text, basename(file) !== 'package.json')
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

async function jsonFault(text: string, isLenient: boolean): Promise<SyntaxFault | undefined> {
  const { parse } = await import('jsonc-parser')
  const errors: Parameters<typeof parse>[1] = []
  try {
    parse(text, errors, {
      allowTrailingComma: isLenient,
      allowEmptyContent: isLenient,
      disallowComments: !isLenient,
    })
  } catch {
    return atStart('The file is nested too deeply.')
  }
  if (errors.length === 0) return undefined

  const { line, column } = new LineMap(text).span(errors[0].offset, errors[0].offset)
  return { message: 'The file is not valid JSON.', line, column }
}

async function tomlFault(text: string): Promise<SyntaxFault | undefined> {
  const { parse } = await import('smol-toml')
  try {
    parse(text)
    return undefined
  } catch (error) {
    const { message, line = 1, column = 1 } = error as Error & Partial<SyntaxFault>
    return { message: message.split('\n')[0], line, column }
  }
}
