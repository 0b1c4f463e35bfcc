/** Files that neither import nor export share one global scope within their package. */
import { addTo } from '../../../util/index.ts'
import type { Workspace } from '../../language.ts'
import type { NamespaceTerm } from '../terms.ts'
import type { Unit } from './types.ts'

const ONLY_MODULES = /"type"\s*:\s*"module"/

export function indexScripts(
  units: Iterable<Unit>,
  { manifests }: Workspace,
): (name: string, from: Unit) => Unit[] {
  const declaring = new Map<string, Unit[]>()

  /** The path of the nearest manifest, which at the root need not exist. */
  function manifestOf({ facts: { file } }: Unit): string {
    for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) {
      const path = `${file.slice(0, end)}/package.json`
      if (manifests.has(path)) return path
    }
    return 'package.json'
  }

  for (const unit of units) {
    const names = globalsOf(unit)
    if (names.size === 0) continue

    const manifest = manifestOf(unit)
    if (ONLY_MODULES.test(manifests.get(manifest) ?? '')) continue
    for (const name of names) addTo(declaring, `${manifest} ${name}`, unit)
  }

  return (name, from) => (declaring.size > 0 && declaring.get(`${manifestOf(from)} ${name}`)) || []
}

/** A declaration file describes globals that are defined elsewhere. */
export function globalsOf(unit: Unit): Set<string> {
  const { file, detail } = unit.facts
  if (!detail.script || file.endsWith('.d.ts')) return new Set()

  const { values, types } = unit.terms[detail.module] as NamespaceTerm
  return new Set([...unit.byName(values).keys(), ...unit.byName(types).keys()])
}
