import { applyEdits, modify } from 'jsonc-parser'
import type { CrateFolders } from '../../check/index.ts'
import type { SourceText } from '../../diagnostics/index.ts'
import type { FileChange } from '../../host/index.ts'
import { SETTINGS_FILES } from '../settings/settings.ts'

const [JSON_FILE] = SETTINGS_FILES

const NEW_FILE = '{\n  "$schema": "./node_modules/unplugin-sage/schema.json"\n}\n'

/** A script is the user's to edit. */
export function canEditSettings(source: SourceText | undefined): boolean {
  return source === undefined || source.file === JSON_FILE
}

/** Adds `claims` to the `crates` setting, and keeps all else in the file, comments included. */
export function addToCratesSetting(
  source: SourceText | undefined,
  claims: ReadonlyMap<string, readonly string[]>,
  crates: CrateFolders = {},
): FileChange {
  let text = source?.text ?? NEW_FILE
  const margin = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !margin.includes('\t'), tabSize: margin.length }

  function set(path: (string | number)[], value: unknown): void {
    text = applyEdits(text, modify(text, ['crates', ...path], value, { formattingOptions }))
  }

  for (const [name, paths] of claims) {
    const known = Object.hasOwn(crates, name) ? crates[name] : undefined
    if (typeof known === 'object') for (const path of paths) set([name, -1], path)
    else set([name], [known ?? [], paths].flat())
  }
  return { file: JSON_FILE, before: source?.text, after: text }
}
