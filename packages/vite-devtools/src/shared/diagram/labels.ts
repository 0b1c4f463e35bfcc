import { isModule, isOperation } from '@unplugin-sage/core/model'
import { groupBy } from '@unplugin-sage/core/util'
import type { DiagramNode } from './diagram.ts'

/** A node's name, and the smaller words that say where it belongs. */
export interface Label {
  readonly name: string
  readonly owner: string
}

/** Such a name says nothing without its folder. */
const FOLDER_FILE = /\/(?:index|mod|__init__)\.\w+$/
const LONGEST = 36
/** Names that are alike mostly differ at their end. */
const KEPT_AT_START = 10

/** No two are the same, unless their units have the same id. */
export function labelsOf(nodes: readonly DiagramNode[]): Label[] {
  const choices = nodes.map(labelChoices)
  let labels = choices.map(([shortest]) => shortest)
  for (let level = 1; choices.some(({ length }) => level < length); level++) {
    const isShared = sharedIn(labels)
    labels = labels.map((label, at) => (isShared(label) && choices[at][level]) || label)
  }
  return labels
}

/** For boxes on a screen. Labels that would look the same when cut stay whole. */
export function shortLabelsOf(nodes: readonly DiagramNode[]): Label[] {
  const whole = labelsOf(nodes)
  const short = whole.map(({ name, owner }) => ({ name: shorten(name), owner: shorten(owner) }))
  const isShared = sharedIn(short)
  return short.map((label, at) => (isShared(label) ? whole[at] : label))
}

function sharedIn(labels: readonly Label[]): (label: Label) => boolean {
  const keyOf = ({ name, owner }: Label): string => `${owner}\n${name}`
  const groups = groupBy(labels, keyOf)
  return (label) => groups.get(keyOf(label))!.length > 1
}

function shorten(text: string): string {
  if (text.length <= LONGEST) return text
  return `${text.slice(0, KEPT_AT_START)}…${text.slice(KEPT_AT_START + 1 - LONGEST)}`
}

/** Each says more than the one before. */
function labelChoices({ unit, role }: DiagramNode): Label[] {
  const named = (name: string, owners: string[]): Label[] =>
    owners.map((owner) => ({ name, owner }))
  if (unit.kind === 'function') {
    const { name, file, line } = unit
    const folders = file.split('/')
    const ends = (FOLDER_FILE.test(file) ? [2] : [1, 2]).map((count) =>
      folders.slice(-count).join('/'),
    )
    return named(name, [...ends, file, `${file}:${line}`])
  }
  if (isOperation(unit)) {
    const { owner, module } = unit
    return named(`${unit.name}()`, [owner.name, `${module.name}::${owner.name}`, owner.id])
  }
  if (unit.kind === 'crate') return named(unit.name, [''])
  const home = isModule(unit) ? unit.crate.name : unit.module.id
  return named(unit.name, role === 'outside' ? [home] : ['', home])
}
