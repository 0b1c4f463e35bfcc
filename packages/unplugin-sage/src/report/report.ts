import type { Diagnostic, Place } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import { relative, resolve } from 'pathe'

/** What every output format is written from. */
export interface Report extends Pick<Snapshot, 'root' | 'diagnostics' | 'failures' | 'sourceOf'> {
  readonly results: object
}

/** A root-relative path as seen from the working folder, where editors and terminals look. */
export function fromWorkingFolder(root: string, file: string): string {
  return relative(process.cwd(), resolve(root, file))
}

/** The diagnostics, with their files relative to the working folder. */
export function relocated({ root, diagnostics }: Report): Diagnostic[] {
  const move = <Placed extends Partial<Place>>(placed: Placed): Placed =>
    placed.file === undefined ? placed : { ...placed, file: fromWorkingFolder(root, placed.file) }

  return diagnostics.map((diagnostic) => {
    const { related } = diagnostic
    return move(related ? { ...diagnostic, related: related.map(move) } : diagnostic)
  })
}
