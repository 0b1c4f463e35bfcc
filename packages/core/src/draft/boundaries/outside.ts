/** Proposes the rules on what the code takes from outside: packages and effects. */
import type { External } from '../../check/index.ts'
import { joinWords } from '../../diagnostics/index.ts'
import { type Effect, effectsOf } from '../../model/index.ts'
import { foldersAbove, globOf, groupBy, isWithin } from '../../util/index.ts'
import { stemOf } from '../plan/names.ts'
import { lastNameOf, unionOf } from './globs.ts'
import type { Context } from './judge.ts'
import { type Block, foldersOf } from './layout.ts'
import { clause, type DraftClause, RANKS, type Rule, type Term } from './rule.ts'

import { TEST_SUPPORT } from './survey.ts'

/** Those that a team gives a home. The clock, chance and the console are used in passing. */
const HOUSED: readonly Effect[] = ['network', 'database', 'storage', 'filesystem', 'environment']
const CLIENTS: readonly Effect[] = ['network', 'database', 'storage']
const IO: readonly Effect[] = ['network', 'database', 'storage', 'filesystem']
/** Beside clients of the network and of databases: services and kits that teams wrap. */
const WRAPPED =
  /^(?:@(?:sentry|aws-sdk|azure|google-cloud|supabase|stripe|prisma|apollo|anthropic-ai|radix-ui|headlessui|tauri-apps)\/.*|firebase|stripe|openai|anthropic|twilio|posthog.*|sentry.*|slack_sdk|typeorm|sequelize|kysely|drizzle-orm|sqlalchemy|sqlx|diesel|rusqlite|reqwest|kafkajs|amqplib|bullmq|celery)$/
const PURE = /^(?:domain|core|models?|entities|math|geometry|utils?|common)$/
const SETTINGS = /^(?:env|config|settings)/
/** Fewer uses of an effect are in one place by chance. */
const LEAST_USES = 3
const MOST_PACKAGES = 3
const MOST_PURE = 2

export function proposeOutside(context: Context): Rule[] {
  const { survey, layout } = context
  if (layout.roots.length === 0) return []

  const support = survey.aside.flatMap((file) => {
    const found = TEST_SUPPORT.exec(file)
    const isInside = layout.top.folder
      ? isWithin(file, layout.top.folder)
      : layout.top.blocks.flatMap(foldersOf).some((folder) => isWithin(file, folder))
    return found && isInside ? globOf(file.slice(0, found.index + found[0].length)) : []
  })
  const roots = unionOf(layout.roots)
  const set = support.length > 0 ? `(${roots} except ${unionOf(support)})` : roots
  const shipped = /^"[^"{]*"$/.test(set) ? set : { name: 'shipped', set }

  const roles = [...layout.roles.values()].flat()
  const inRoots = new Set([layout.top, ...layout.inner].flatMap(({ files }) => files))
  const [imported, used] = [survey.imported, survey.used].map((uses) =>
    uses.filter(({ file }) => inRoots.has(file)),
  )
  const byEffect = groupBy(
    used.flatMap((use) => effectsIn(use).map((effect) => ({ ...use, effect }))),
    ({ effect }) => effect,
  )
  const io = IO.filter((effect) => byEffect.has(effect))
  return [
    ...proposeImporters(context, shipped, roles, imported),
    ...proposeHomes(context, shipped, roles, byEffect),
    ...proposePurity(context, roles, io),
    ...proposeRendering(context, io),
    ...proposeShipping(context, shipped),
  ]
}

const effectsIn = (use: External): readonly Effect[] => effectsOf({ ...use, ...use.origin })

/** The one file, small folder or role that holds all the files, or failing that, most of them. */
function homeOf(
  { survey }: Context,
  roles: readonly Block[],
  users: readonly string[],
): Term | undefined {
  const files = [...new Set(users)]
  const shares = groupBy(
    files.flatMap((file) => [...foldersAbove(file), file]),
    (path) => path,
  )
  // Code of another language could not use the same packages anyway.
  const languageOf = (file: string): string => survey.graph.files.get(file)!.facts.language
  const languages = new Set(files.map(languageOf))
  const peers = survey.shipped.filter((file) => languages.has(languageOf(file)))
  const sizes = groupBy(peers.flatMap(foldersAbove), (folder) => folder)
  const uses = groupBy(users, (file) => file)
  const places = [...shares].map(([path, { length: held }]) => {
    const name = lastNameOf(path.replace(/(?:\/src)?(?:\/(?:index|lib|mod|__init__)\.\w+)?$/, ''))
    return {
      term: { name: sizes.has(path) ? name : stemOf(name), set: unionOf([globOf(path)]) },
      held,
      size: sizes.get(path)?.length ?? 1,
      depth: path.split('/').length,
      isClear: sizes.has(path) || uses.get(path)!.length * 2 > users.length,
    }
  })
  const ofRoles = roles.map(({ name, globs, files: own }) => ({
    term: { name, set: unionOf(globs) },
    held: own.filter((file) => uses.has(file)).length,
    size: own.length,
    depth: 0,
    isClear: true,
  }))
  // A home that is much of the project keeps little out.
  return [...places, ...ofRoles]
    .filter(({ held, size }) => size === 1 || (size * 2 <= peers.length && held > 1))
    .filter(({ held, isClear }) => isClear && held * 3 >= files.length * 2)
    .sort((a, b) => b.held - a.held || a.size - b.size || b.depth - a.depth)
    .at(0)?.term
}

function proposeImporters(
  context: Context,
  shipped: string | Term,
  roles: readonly Block[],
  imported: readonly External[],
): Rule[] {
  const { survey, judge } = context
  const topic = {
    name: 'wrapped_packages',
    prose: 'Each of these packages is used in one place, where it can be set up or replaced.',
  }
  const packages = imported.filter(({ origin }) => origin.kind === 'package')
  const nameOf = ({ origin: { path } }: External): string =>
    WRAPPED.test(path[0]) ? path[0].replace(/\/.*/, '/*') : path[0]
  const byPackage = [...groupBy(packages, nameOf)]
  const isClient = (uses: External[]): boolean =>
    uses.some((use) => effectsIn(use).some((effect) => CLIENTS.includes(effect)))
  const notable = new Set([
    ...byPackage.filter(([, uses]) => isClient(uses)),
    ...byPackage.filter(([name]) => WRAPPED.test(name)),
  ])

  const rules: Rule[] = []
  let kept = 0
  for (const [name, uses] of notable) {
    const home = homeOf(
      context,
      roles,
      uses.map(({ file }) => file),
    )
    if (!home || survey.shipped.length < 2) continue
    // `only` covers scripts and the like too, which may use the package or bring gaps.
    const only = clause`only ${home} imports package "${name}"`
    const never = clause`${shipped} except ${home} never imports package "${name}"`
    const isWorse = judge.holds(only)
      ? judge.gapsOf(only) > 0 && judge.gapsOf(only) > judge.gapsOf(never)
      : judge.holds(never)
    const chosen = isWorse ? never : only
    rules.push(...judge.choose(topic, RANKS.usual, [[chosen]]))
    if (judge.holds(chosen) || judge.verdictOn([chosen]) === 'stated') kept++
    if (kept === MOST_PACKAGES) break
  }
  return rules
}

function proposeHomes(
  context: Context,
  shipped: string | Term,
  roles: readonly Block[],
  byEffect: ReadonlyMap<Effect, readonly External[]>,
): Rule[] {
  const topic = {
    name: 'one_way_out',
    prose: 'Each of these effects has one home, and other code goes through it.',
  }
  return HOUSED.filter((effect) => byEffect.has(effect)).flatMap((effect) => {
    // A call on a client that other code made goes through that code.
    const uses = byEffect.get(effect)!
    const users = uses.map(({ file, origin }) => origin.madeBy?.file ?? file)
    // Beside a few strays, the one file that makes the client is no home, but its users' folder is.
    const home =
      homeOf(context, roles, users) ??
      homeOf(
        context,
        roles,
        uses.map(({ file }) => file),
      )
    const isMain = effect === 'network' || effect === 'database'
    const isMeant =
      isMain ||
      users.length >= LEAST_USES ||
      (effect === 'environment' && SETTINGS.test(home?.name ?? ''))
    if (!home || !isMeant) return []
    const through = clause`${shipped} reaches effect ${effect} only through ${home}`
    return context.judge.choose(topic, isMain ? RANKS.usual : RANKS.extra, [[through]])
  })
}

const neverReaches = (subject: string | Term, effects: readonly Effect[]): DraftClause =>
  clause`${subject} never reaches ${effects.map((effect) => `effect ${effect}`).join(', ')}`

/** Only code whose name promises it: any other may be free of effects by chance. */
function proposePurity(
  { layout, judge }: Context,
  roles: readonly Block[],
  effects: readonly Effect[],
): Rule[] {
  if (effects.length === 0) return []
  const blocks = [...roles, ...[layout.top, ...layout.inner].flatMap((scope) => scope.blocks)]
  const named = blocks.filter(
    ({ name, files }) => name === 'domain' || (PURE.test(name) && files.length > 2),
  )

  const rules: Rule[] = []
  const pure = new Set<string>()
  for (const { name, globs, files } of named.slice(0, MOST_PURE)) {
    if (files.every((file) => pure.has(file))) continue
    const topic = {
      name: `pure_${name}`,
      prose: `The code in ${name} uses no ${joinWords([...effects], 'or')}, not even through other code.`,
    }
    const never = neverReaches({ name, set: unionOf(globs) }, effects)
    rules.push(...judge.choose(topic, name === 'domain' ? RANKS.main : RANKS.extra, [[never]]))
    if (judge.holds(never)) for (const file of files) pure.add(file)
  }
  return rules
}

function proposeRendering({ survey, judge }: Context, effects: readonly Effect[]): Rule[] {
  const renders = survey.shipped.some((file) =>
    survey.graph.files.get(file)!.facts.symbols.some((symbol) => symbol.renders),
  )
  const used = effects.filter((effect) => renders && (effect === 'network' || effect === 'storage'))
  const topic = {
    name: 'pure_rendering',
    prose:
      'A component leaves such work to its handlers and effects, so it can render at any time.',
  }
  const options = [used, ...used.map((effect) => [effect])].filter((some) => some.length > 0)
  return judge.choose(
    topic,
    RANKS.extra,
    options.map((some) => [neverReaches('rendering', some)]),
  )
}

function proposeShipping({ survey, judge }: Context, shipped: string | Term): Rule[] {
  const listsSome = [...survey.graph.manifests.values()].some((text) =>
    /dev[-_.]?dependencies|dependency-groups/i.test(text),
  )
  // The compiler keeps a crate's tests and development packages out of its build.
  const rust = survey.shipped.filter((file) => file.endsWith('.rs'))
  if (rust.length * 2 > survey.shipped.length) return []

  const topic = {
    name: 'ships_clean',
    prose: 'What ships needs nothing that is only for development.',
  }
  const noTests = clause`${shipped} never imports tests`
  const noPackages = clause`${shipped} never imports dev_packages`
  const rules = [
    ...(survey.hasTests ? judge.choose(topic, RANKS.usual, [[noTests]]) : []),
    ...(listsSome
      ? judge.choose(topic, RANKS.usual, [
          [judge.holds(noPackages) ? noPackages : clause`${noPackages} ignoring types`],
        ])
      : []),
  ]
  const both = clause`${shipped} never imports tests, dev_packages`
  return rules.length === 2 && judge.holds(both) ? [{ ...rules[0], clauses: [both] }] : rules
}
