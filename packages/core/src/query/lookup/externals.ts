/** Finds the packages, globals and effects that a caller means. */
import {
  CallSteps,
  type External,
  importSteps,
  isExternal,
  isItem,
  type Item,
  type Step,
} from '../../check/index.ts'
import { UsageError } from '../../diagnostics/index.ts'
import { type Effect, EFFECTS, effectsOf } from '../../model/index.ts'
import type { CodeGraph, LanguageName, Origin } from '../../source/index.ts'
import { STANDARD_MODULES } from '../../source/python/standard-names.ts'
import { originOfSpecifier } from '../../source/typescript/origins.ts'
import { cached } from '../../util/index.ts'
import { codeIn } from '../boundaries/governing.ts'
import { nearestNames, quotedList, suggest } from './nearest.ts'

/** Every import, call and read that is written, by file. An import counts through barrels too. */
export const allSteps = cached((graph: CodeGraph): Step[] => {
  const calls = new CallSteps(graph, () => false)
  return [...graph.files.keys()]
    .flatMap((file) => [
      ...importSteps(graph, file, { counts: () => true, looksThrough: () => true }),
      ...codeIn(graph, file).flatMap((item) => calls.from(item)),
    ])
    .filter(({ to, links }) => isItem(to) && links.length > 0)
})

export const allExternals = cached((graph: CodeGraph): External[] =>
  allSteps(graph)
    .map(({ to }) => to as Item)
    .filter(isExternal),
)

export function effectsOfItem(item: Item): readonly Effect[] {
  return isExternal(item) ? effectsOf({ ...item, ...item.origin }) : []
}

export function findEffect(name: string): Effect {
  const effect = EFFECTS.find((one) => one === name)
  if (effect) return effect
  const help = suggest(nearestNames(name, EFFECTS), `the effects are ${quotedList(EFFECTS, 'and')}`)
  throw new UsageError(`there is no effect \`${name}\``, help)
}

/** The packages, standard modules and globals that the code uses, without their members. */
export function externalNames(graph: CodeGraph): string[] {
  return [...new Set(allExternals(graph).map(({ origin }) => origin.path[0]))]
}

/** Takes a specifier, and `::` before the members: `node:fs/promises::writeFile`, `os.path::join`. */
export function parsePackage(
  text: string,
  language: LanguageName,
): { name: string; origin: Origin; members: string[] } | undefined {
  const [name, ...members] = text.split('::')
  if (language === 'typescript') {
    const origin = originOfSpecifier(name)
    return origin && { name, origin, members: members.flatMap((one) => one.split('.')) }
  }

  const path = text.replaceAll('-', '_').split(/::|\./)
  if (!path.every((one) => /^\w+$/.test(one))) return undefined
  if (language === 'rust' && /^(?:core|alloc)$/.test(path[0])) path[0] = 'std'
  const isStandard = language === 'rust' ? path[0] === 'std' : STANDARD_MODULES.has(path[0])
  const module = path.length > 1 ? path.slice(0, -1) : path
  return {
    name: module.join(language === 'rust' ? '::' : '.'),
    origin: { kind: isStandard ? 'standard' : 'package', path: module },
    members: path.slice(module.length),
  }
}

export function parseGlobal(text: string): Origin {
  const name = text.replace(/^(?:window|globalThis|self)\.|\(\)$/g, '')
  return { kind: 'global', path: name.match(/^import\.meta|[^.]+/g) ?? [name] }
}
