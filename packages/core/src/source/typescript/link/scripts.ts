/** Files that neither import nor export share one global scope within their package. */
import type { Workspace } from '../../language.ts'
import type { NamespaceTerm } from '../terms.ts'
import { append } from './hierarchy.ts'
import type { Unit } from './unit.ts'

export function indexScripts(
  units: Iterable<Unit>,
  { manifests }: Workspace,
): (name: string, from: Unit) => Unit[] {
  const declaring = new Map<string, Unit[]>()

  for (const unit of units) {
    for (const name of globalsOf(unit)) append(declaring, name, unit)
  }

  function packageOf({ facts: { file } }: Unit): string {
    for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) {
      if (manifests.has(`${file.slice(0, end)}/package.json`)) return file.slice(0, end)
    }
    return ''
  }

  return (name, from) =>
    declaring.get(name)?.filter((script) => packageOf(script) === packageOf(from)) ?? []
}

/** A declaration file describes globals that are defined elsewhere. */
export function globalsOf(unit: Unit): Set<string> {
  const { file, detail } = unit.facts
  if (!detail.script || file.endsWith('.d.ts')) return new Set()

  const { values, types } = unit.terms[detail.module] as NamespaceTerm
  return new Set([...unit.byName(values).keys(), ...unit.byName(types).keys()])
}
