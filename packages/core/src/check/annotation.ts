/** What the text of one annotation names. */
import { type Fault, nearestName } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/correspondence.ts'
import {
  type Crate,
  findDeclaration,
  findModule,
  findOperation,
  isClass,
  type Model,
  type Unit,
  unitsOf,
} from '../model/index.ts'
import type { LanguageName } from '../source/index.ts'

const NAME = /^[A-Za-z_]\w*$/

/** The names of a path, or `undefined` if the text is not exactly one path. */
export function namesIn(text: string): string[] | undefined {
  const names = text.split('::').map((name) => name.trim().replace(/^r#/, ''))
  return names.every((name) => NAME.test(name)) ? names : undefined
}

/**
 * The units that an annotation in a file of `crate` may mean. There is one, or none, unless a
 * class in the crate's root shares its name with a module.
 */
export function resolveAnnotation(model: Model, crate: Crate, text: string): Unit[] {
  const names = namesIn(text)
  if (!names || !isOwn(names, crate)) return []
  const id = [crate.name, ...names.slice(1)].join('::')
  const found = [findModule(model, id), findDeclaration(model, id), findOperation(model, id)]
  return found.filter((unit) => unit !== undefined)
}

/** Why `names` resolves to nothing. */
export function explainUnresolved(model: Model, crate: Crate, names: string[]): Fault {
  const path = names.join('::')
  if (!isOwn(names, crate)) {
    const meant = model.crates.has(names[0]) ? undefined : suggestPath(model, crate, names)
    return messages.foreign(path, crate.name, meant)
  }

  const member = names.at(-1)!
  const owner = findDeclaration(model, [crate.name, ...names.slice(1, -1)].join('::'))
  if (owner && isClass(owner)) {
    const inherited = model.methodOf(owner, member)
    if (inherited?.module.crate === crate) {
      return messages.inheritedMethod(path, annotationPath(inherited))
    }
    if (model.fieldOf(owner, member)) return messages.fieldAsUnit(path)
  }
  return messages.unknownUnit(path, suggestPath(model, crate, names))
}

/** How its own crate spells a unit: `crate::cart::Cart`. */
export function annotationPath({ id }: Unit): string {
  return id.replace(/^\w+/, 'crate')
}

export function annotationText(language: LanguageName, path: string): string {
  if (language === 'typescript') return `/** @sage ${path} */`
  return `${language === 'python' ? '#' : '//'} @sage ${path}`
}

function isOwn([first]: string[], crate: Crate): boolean {
  return first === 'crate' || first === crate.name
}

const pathsByCrate = new WeakMap<Crate, string[]>()

function suggestPath(model: Model, crate: Crate, names: string[]): string | undefined {
  if (!pathsByCrate.has(crate)) {
    const own = [...unitsOf(model)].filter(({ id }) => `${id}::`.startsWith(`${crate.name}::`))
    pathsByCrate.set(crate, own.map(annotationPath))
  }
  const paths = pathsByCrate.get(crate)!

  // Either the beginning is wrong or the last name is.
  const rest = isOwn(names, crate) ? names.slice(1) : names
  const moved = paths.find((path) => path.endsWith(`::${rest.slice(-2).join('::')}`))
  if (moved) return moved
  const parent = `${['crate', ...rest.slice(0, -1)].join('::')}::`
  const members = paths
    .filter((path) => path.startsWith(parent))
    .map((path) => path.slice(parent.length))
  const nearest = nearestName(rest.at(-1) ?? '', members)
  return nearest && parent + nearest
}
