/** `name()`, `a::b::name()`, `Type::name()` and struct literals. */
import type { SymbolLink } from '../../links.ts'
import { EXTERNAL, UNRESOLVED } from '../../shared/index.ts'
import { GLOBAL, type PathType, type WrittenType } from '../detail.ts'
import type { Callee, Query } from './callee.ts'
import { UNKNOWN } from './definitions.ts'
import type {
  Definition,
  Meaning,
  Meanings,
  NamedType,
  Namespace,
  Scope,
  Type,
} from './definitions.ts'
import { findAssociated } from './methods.ts'
import type { Program } from './program.ts'

export interface Target extends Callee {
  /** What a constructor makes, and the struct or variant whose fields it fills. */
  constructs?: { type: NamedType; shape: Definition }
}

export interface PathQuery extends Query {
  namespace: Namespace
  qualifier?: WrittenType
  trait?: PathType
}

export function resolvePath(program: Program, query: PathQuery): Target {
  const { names, types } = program
  const { name, scope, namespace, qualifier, trait } = query

  if (!qualifier) {
    if (name === 'Self') return constructorOf(types.local(name, scope) ?? UNKNOWN)
    return targetOf(program, names.lexical(scope, name, namespace))
  }
  if (trait) {
    const type = types.resolve(qualifier, scope)
    return findAssociated(program, type, query, types.trait(trait, scope))
  }
  if (qualifier.kind !== 'path' || types.local(qualifier.names[0], scope)) {
    const type = types.resolve(qualifier, scope)
    if (type === UNKNOWN) return { link: program.associatedNamed(name) }
    return memberOfType(program, type, query)
  }
  if (qualifier.names.length === 1 && qualifier.names[0] === GLOBAL) {
    return targetOf(program, names.path(scope, [...qualifier.names, name], namespace))
  }

  const parents = names.path(scope, qualifier.names, 'type')
  if (parents.every(isModule)) {
    return targetOf(program, names.member(parents, name, namespace, scope))
  }

  const args = types.resolveAll(qualifier.args, scope)
  const targets = parents.map((parent) => memberOfType(program, types.of([parent], args), query))
  return targets.length === 1 ? targets[0] : { link: alternatives(targets.map(({ link }) => link)) }
}

function isModule(meaning: Meaning): boolean {
  return meaning.is === 'scope' || meaning.is === 'unseen'
}

function memberOfType(program: Program, type: Type, query: PathQuery): Target {
  const { name, namespace, scope } = query
  if (type.kind === 'named') {
    const variants = program.names.member([type.definition], name, namespace, scope)
    const [shape] = variants
    if (shape?.is === 'definition') {
      return { link: type.definition.link, constructs: { type, shape } }
    }
  }
  if (type.kind === 'foreign') {
    // The path may name a trait, as in `Default::default()`.
    const link = program.impls.dispatch(type.name, name)
    if (link !== EXTERNAL) return { link }
  }
  return findAssociated(program, type, query)
}

function targetOf({ types }: Program, meanings: Meanings): Target {
  const [meaning] = meanings
  if (meanings.length !== 1 || meaning.is !== 'definition') return { link: linkOf(meanings) }

  switch (meaning.item.kind) {
    case 'function':
    case 'value':
      return { link: meaning.link, signature: { definition: meaning, bindings: new Map() } }
    case 'variant': {
      const type: NamedType = { kind: 'named', definition: meaning.scope.owner!, args: [] }
      return { link: meaning.link, constructs: { type, shape: meaning } }
    }
    default:
      return constructorOf(types.of(meanings, []))
  }
}

function constructorOf(type: Type): Target {
  if (type.kind !== 'named') return { link: type.kind === 'foreign' ? EXTERNAL : UNRESOLVED }
  return { link: type.definition.link, constructs: { type, shape: type.definition } }
}

export function linkOf(meanings: Meanings): SymbolLink {
  return alternatives(meanings.map(linkOfMeaning))
}

function linkOfMeaning(meaning: Meaning): SymbolLink {
  if (meaning.is === 'definition') return meaning.link
  return meaning.is === 'foreign' ? EXTERNAL : UNRESOLVED
}

/** `cfg` is never evaluated, so any of the links may be the real one. */
function alternatives(links: SymbolLink[]): SymbolLink {
  if (links.every((link) => link === links[0])) return links[0] ?? UNRESOLVED
  const targets = [...new Set(links.flatMap((link) => link.targets))]
  return targets.length > 0 ? { status: 'ambiguous', targets } : UNRESOLVED
}

/** What a path in a pattern or an expression names. */
export function resolveWritten(
  program: Program,
  { names }: PathType,
  scope: Scope,
  namespace: Namespace,
): Target {
  const qualifier: PathType | undefined =
    names.length > 1 ? { kind: 'path', names: names.slice(0, -1) } : undefined
  return resolvePath(program, {
    name: names.at(-1)!,
    scope,
    argument: UNKNOWN,
    namespace,
    qualifier,
  })
}
