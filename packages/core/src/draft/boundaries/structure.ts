/** Proposes the rules on how the project's own files import each other. */
import { isWithin } from '../../util/index.ts'
import { eachIn, lastNameOf, unionOf } from './globs.ts'
import type { Context } from './judge.ts'
import { proposeLayers, termOf } from './layers.ts'
import { type Block, byChild, type Scope, singular } from './layout.ts'
import {
  clause,
  type DraftClause,
  holds,
  ignoringTypes,
  RANKS,
  type Rule,
  type Term,
  type Topic,
} from './rule.ts'

/** Fewer files than these are below others, or free of cycles, by chance. */
const LEAST_FILES_IN_LAYER = 3
const LEAST_FILES_FOR_CYCLES = 8

export function proposeStructure(context: Context): Rule[] {
  const { top, inner, families, roles } = context.layout
  const oneWay = {
    name: 'one_way',
    prose: 'Each layer builds on those below it, and knows nothing of those above.',
  }
  const inside = ({ folder }: Scope): Topic => {
    const name = lastNameOf(folder.replace(/\/src$/, ''))
    return { name: `inside_${name}`, prose: `The folders of ${name} build on each other one way.` }
  }
  return [
    ...proposeLayers(context, top.blocks, oneWay, RANKS.main),
    ...families.flatMap((family) => proposeSiblings(context, family)),
    ...top.blocks.flatMap((one) => (one.kin ? proposeApart(context, one.name, termOf(one)) : [])),
    ...[...roles].flatMap(([owner, own]) => proposeRoles(context, owner, own)),
    ...inner.flatMap((scope) =>
      proposeLayers(
        context,
        scope.blocks.filter(({ files }) => files.length >= LEAST_FILES_IN_LAYER),
        inside(scope),
        RANKS.extra,
      ),
    ),
    ...proposeCycles(context),
  ]
}

function proposeApart({ judge }: Context, name: string, each: Term): Rule[] {
  const one = singular(name)
  const apart = {
    name: `${name}_apart`,
    prose: `No ${one} imports another, so each can change or go on its own.`,
  }
  const independent = clause`independent ${each}`
  const rules = judge.choose(apart, RANKS.main, [[independent], [ignoringTypes(independent)]])

  if (!rules.some(holds) && judge.verdictOn([independent]) !== 'stated') {
    const oneWay = { name: `${name}_one_way`, prose: `No two ${name} depend on each other.` }
    const acyclic = judge.choose(oneWay, RANKS.usual, [[clause`acyclic ${each}`]])
    rules.push(...acyclic.filter((rule) => holds(rule) || rules.length === 0))
  }
  return rules
}

function proposeSiblings(context: Context, { name, folder, files }: Block): Rule[] {
  const { survey, judge } = context
  const one = singular(name)
  const each = { name: one, set: eachIn(folder!) }
  const rules = proposeApart(context, name, each)

  const members = [...byChild(folder!, files)].filter(([member]) => member)
  const entries = members.map(([member, own]) =>
    own
      .map((file) => file.slice(`${folder}/${member}/`.length))
      .find((file) => /^index\.\w+$/.test(file)),
  )
  const isUsed = survey.shipped.some(
    (file) =>
      !isWithin(file, folder!) &&
      survey
        .dependenciesOf(file)
        .some(({ targets }) => targets.some((to) => isWithin(to, folder!))),
  )
  if (!isUsed || !entries.every(Boolean) || files.length <= members.length) return rules
  const entry = new Set(entries).size === 1 ? entries[0]! : 'index.*'
  const hidden = { name: `${one}_entry`, prose: `Each ${one} is used only through its index file.` }
  return [...rules, ...judge.choose(hidden, RANKS.usual, [[clause`${each} exposes "${entry}"`]])]
}

/** The same layers inside each member of a family, or each folder of a package. */
function proposeRoles(context: Context, owner: Block | Scope, roles: readonly Block[]): Rule[] {
  const one = 'name' in owner ? singular(owner.name) : 'module'
  const topic = {
    name: `inside_each_${one}`,
    prose: `Every ${one} has the same layers, and the lower ones know nothing of the upper.`,
  }
  return proposeLayers(context, roles, topic, RANKS.usual)
}

/** Rust's modules import each other as a matter of course, and Cargo forbids cycles of crates. */
function proposeCycles({ survey, layout: { top, inner, roots }, judge }: Context): Rule[] {
  function hasImports(files: readonly string[]): boolean {
    const own = new Set(files.filter((file) => !file.endsWith('.rs')))
    return [...own].some((file) =>
      survey.dependenciesOf(file).some(({ targets }) => targets.some((to) => own.has(to))),
    )
  }
  if (!hasImports(top.files)) return []

  const topic = { name: 'no_cycles', prose: 'No file depends on itself through its imports.' }
  const acyclic = (globs: readonly string[]): DraftClause => clause`acyclic ${unionOf(globs)}`
  const isFlat = top.blocks.every(({ folder }) => folder === undefined)
  const whole = top.folder === '' && isFlat ? clause`acyclic all` : acyclic(roots)
  if (judge.holds(whole)) return judge.choose(topic, RANKS.main, [[whole]])

  const partsOf = (block: Block): readonly Block[] => {
    const inside = inner.find(({ folder }) => folder === block.folder)
    return inside && !judge.holds(acyclic(block.globs)) ? inside.blocks : [block]
  }
  const free = top.blocks
    .flatMap(partsOf)
    .filter(({ files }) => files.length >= LEAST_FILES_FOR_CYCLES && hasImports(files))
    .slice(0, 10)
    .filter(({ globs }) => judge.holds(acyclic(globs)))
  const some = free.length > 0 ? [[acyclic(free.flatMap(({ globs }) => globs))]] : []
  return judge.choose(topic, RANKS.usual, [[whole], ...some])
}
