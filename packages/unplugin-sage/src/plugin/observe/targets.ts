import { resolveAnnotation } from '@unplugin-sage/core/check'
import { isClass, isOperation } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { Target } from '../../instrument/index.ts'
import { crateOfBuiltFile } from './built-packages.ts'

/** What an annotation in a root-relative file names. The model must be valid. */
export function targetOf(snapshot: Snapshot, file: string, text: string): Target | undefined {
  const crate = crateOfBuiltFile(snapshot, file) ?? snapshot.crateOf(file)
  const units = crate ? resolveAnnotation(snapshot.model, crate, text) : []
  // Its calls are then reported as those of an unknown operation, and do not go unseen.
  if (units.length === 0) {
    return { kind: 'operation', id: crate ? text.replace(/^crate\b/, crate.name) : text }
  }

  const unit = units.find((one) => isOperation(one) || isClass(one))
  return unit && { kind: isClass(unit) ? unit.kind : 'operation', id: unit.id }
}
