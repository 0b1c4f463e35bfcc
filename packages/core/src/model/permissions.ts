/** Whether one operation may call another, and if not, what would let it. */
import type { Path } from '../syntax/index.ts'
import { cached } from '../util/index.ts'
import {
  type CallClause,
  type Class,
  type Crate,
  isClass,
  type Model,
  type Operation,
  type TargetSet,
} from './entities.ts'
import { pathTo } from './names.ts'

/** `self` is a permission for the caller's own receiver only. */
export type Permit = 'any' | 'self' | 'none'

export function permitOf(model: Model, caller: Operation, callee: Operation): Permit {
  if (caller.abstract) {
    const dispatches = callee !== caller && model.targetsOf(caller.owner, caller.name)!.has(callee)
    return dispatches ? 'any' : 'none'
  }
  const clauses = clausesFor(caller, callee)
  if (clauses.length === 0) return 'none'
  return clauses.every(({ sameReceiver }) => sameReceiver) ? 'self' : 'any'
}

export function clausesFor(caller: Operation, callee: Operation): CallClause[] {
  return caller.invokes.filter(({ targets }) => targets.has(callee))
}

export function mayCreate(creator: Operation, context: Class): boolean {
  return creator.creates.some((clause) => clause.context === context)
}

/** To forbid something of a crate, one must list it. That alone permits no import. */
export function mayImport(importer: Crate, imported: Crate): boolean {
  if (importer === imported) return true
  return importer.dependencies.has(imported.name) && !onlyForbidden(importer).has(imported.name)
}

const onlyForbidden = cached(({ root, modules }: Crate): Set<string> => {
  const declarations = [root, ...modules.values()].flatMap((one) => [...one.declarations.values()])
  const classes = declarations.filter(isClass)
  const methods = classes.flatMap((one) => [...one.methods.values()])
  const cratesIn = (paths: Path[]): string[] =>
    paths.flatMap(({ root, names }) => (root === 'dependency' ? names[0] : []))

  const used = cratesIn([
    ...classes.flatMap(({ node }) => node.bases),
    ...methods.flatMap(({ invokes, creates }) =>
      [...invokes, ...creates].map(({ node }) => node.path),
    ),
  ])
  const forbidden = cratesIn(methods.flatMap(({ forbids }) => forbids.map(({ node }) => node.path)))
  return new Set(forbidden.filter((name) => !used.includes(name)))
})

export interface Suggestion {
  /** Such as `invokes self.layout();`. */
  readonly clause: string
  /** The line that the caller's manifest needs besides, such as `depends $storage;`. */
  readonly depends: string | undefined
}

/** The clause that would permit the call, and all that it would permit with it. */
export function suggestInvokes(
  model: Model,
  caller: Operation,
  callee: Operation,
  { sameReceiver = false } = {},
): Suggestion & { readonly targets: TargetSet } {
  const onSelf = sameReceiver ? model.targetsOf(caller.owner, callee.name) : undefined
  if (onSelf?.has(callee)) {
    return { clause: `invokes self.${callee.name}();`, depends: undefined, targets: onSelf }
  }
  return {
    clause: `invokes ${pathTo(callee, caller.module.crate)}();`,
    depends: dependsFor(caller, callee),
    targets: model.targetsOf(callee.owner, callee.name)!,
  }
}

export function suggestCreates(creator: Operation, context: Class): Suggestion {
  const taken = new Set(creator.creates.map(({ node }) => node.binding.text))
  let binding = context.name[0].toLowerCase() + context.name.slice(1)
  while (taken.has(binding)) binding += '_'
  const clause = `creates ${binding}: ${pathTo(context, creator.module.crate)};`
  return { clause, depends: dependsFor(creator, context) }
}

function dependsFor(from: Operation, to: Operation | Class): string | undefined {
  const [own, other] = [from.module.crate, to.module.crate]
  return own === other || own.dependencies.has(other.name) ? undefined : `depends $${other.name};`
}
