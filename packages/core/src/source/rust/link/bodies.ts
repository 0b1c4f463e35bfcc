/** Gives each step of a file its type, and each call its link. */
import { type CallSite, type FileFacts, NO_SYMBOL } from '../../facts.ts'
import type { Origin, SymbolLink } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import { NO_STEP } from '../detail.ts'
import type { MethodCall, PathCall, RustDetail, Step, StepIndex } from '../detail.ts'
import type { Callee } from './callee.ts'
import { refOf, type Type, type Unit, UNKNOWN } from './definitions.ts'
import { dereference } from './dereference.ts'
import { fieldType, partType } from './fields.ts'
import { findMethod } from './methods.ts'
import {
  isContinuing,
  isUnwrapping,
  madeByFunction,
  originAt,
  originOf,
  pathOfType,
  type Provenance,
} from './origins.ts'
import { resolvePath, resolveWritten } from './path-calls.ts'
import type { Program } from './program.ts'
import { constructorResult, payloadOf, stdMethodResult } from './std-results.ts'
import { isStd, referenceTo, stdType, substitute } from './type.ts'

const KEEPS_VALUE = new Set<Step['kind']>([
  'borrow',
  'borrow mutably',
  'dereference',
  'try',
  'await',
])

export function linkCalls(
  program: Program,
  unit: Unit,
  facts: FileFacts<RustDetail>,
): (SymbolLink | null)[] {
  const body = new Body(program, unit, facts.calls)
  for (const step of facts.detail.steps) body.add(step)
  return body.links
}

class Body {
  readonly links: (SymbolLink | null)[]
  readonly #program: Program
  readonly #unit: Unit
  readonly #calls: CallSite[]
  readonly #values: Type[] = []
  readonly #provenances = new Map<StepIndex, Provenance>()

  constructor(program: Program, unit: Unit, calls: CallSite[]) {
    this.#program = program
    this.#unit = unit
    this.#calls = calls
    this.links = calls.map(() => UNRESOLVED)
  }

  add(step: Step): void {
    if (KEEPS_VALUE.has(step.kind) && 'of' in step) this.#note(this.#provenances.get(step.of))
    this.#values.push(this.#evaluate(step))
  }

  /** Of the step that is being evaluated. */
  #note(provenance: Provenance | undefined): void {
    if (provenance) this.#provenances.set(this.#values.length, provenance)
  }

  #value(index: StepIndex = NO_STEP): Type {
    return index === NO_STEP ? UNKNOWN : this.#values[index]
  }

  #evaluate(step: Step): Type {
    const program = this.#program
    const { scopes, file } = this.#unit
    switch (step.kind) {
      case 'method':
        return this.#callMethod(step)
      case 'call':
      case 'literal':
        return this.#callPath(step)
      case 'local call':
        if (step.symbol !== NO_SYMBOL) {
          this.links[step.site] = resolvedTo({ file, index: step.symbol })
        }
        return UNKNOWN
      case 'typed':
        return program.types.resolve(step.type, scopes[step.scope])
      case 'constant': {
        const target = resolveWritten(program, step.path, scopes[step.scope], 'value')
        if (target.constructs) {
          return target.constructs.shape.item.fields ? UNKNOWN : target.constructs.type
        }
        return target.signature?.definition.item.kind === 'value' ? this.#result(target) : UNKNOWN
      }
      case 'field':
        return fieldType(program, this.#value(step.of), step.name, scopes[step.scope])
      case 'part':
        return partType(program, this.#value(step.of), step, scopes[step.scope])
      case 'borrow':
      case 'borrow mutably':
        return referenceTo(this.#value(step.of), step.kind === 'borrow mutably')
      case 'dereference': {
        const type = this.#value(step.of)
        if (isStd(type, '*const', '*mut')) return type.args[0]
        return dereference(type, program.impls) ?? UNKNOWN
      }
      case 'try':
        return payloadOf(this.#value(step.of))
      case 'await': {
        const type = this.#value(step.of)
        return isStd(type, 'async') ? type.args[0] : UNKNOWN
      }
    }
  }

  #callMethod(step: MethodCall): Type {
    const { name } = this.#calls[step.site]
    const receiver = this.#value(step.of)
    const query = {
      name,
      scope: this.#unit.scopes[step.scope],
      argument: UNKNOWN,
    }
    const callee = receiver === UNKNOWN ? undefined : findMethod(this.#program, receiver, query)

    const link = callee?.link ?? this.#program.methodsNamed(name)
    this.links[step.site] = this.#program.withOrigin(link, this.#originOfMethod(step, callee))
    if (callee?.foreignOwner) return stdMethodResult(callee.foreignOwner, name)
    return callee ? this.#result(callee, step) : UNKNOWN
  }

  #originOfMethod({ site, of }: MethodCall, callee: Callee | undefined): Origin | undefined {
    const { name } = this.#calls[site]
    const receiver = this.#provenances.get(of)
    if (callee && callee.link !== EXTERNAL) return undefined

    const path = pathOfType(callee?.foreignOwner) ?? receiver?.path
    if (isUnwrapping(name)) {
      this.#note(name === 'clone' ? { ...receiver, path } : receiver)
      return undefined
    }
    if (!path) return undefined
    if (isContinuing(name)) this.#note({ ...receiver, path })
    return originAt([...path, name], receiver?.madeBy)
  }

  #originOfPath({ site, scope, qualifier, trait }: PathCall, target: Callee): Origin | undefined {
    const { name } = this.#calls[site]
    const owner = pathOfType(target.foreignOwner)
    if (owner && !trait) return originAt([...owner, name])

    const before = trait ?? qualifier
    if (before && before.kind !== 'path') return undefined
    const names = [...(before?.names ?? []), name]
    return originOf(this.#program.names.path(this.#unit.scopes[scope], names, 'value'))
  }

  #callPath(step: PathCall): Type {
    const { name, kind } = this.#calls[step.site]
    const { qualifier, trait } = step
    const scope = this.#unit.scopes[step.scope]
    const argument = this.#value(step.argument)
    const namespace = step.kind === 'literal' ? 'type' : 'value'
    const target = resolvePath(this.#program, {
      name,
      scope,
      argument,
      namespace,
      qualifier,
      trait,
    })

    // A constant or static that holds a function may hold any.
    const isValue = target.signature?.definition.item.kind === 'value'
    let link = isValue ? UNRESOLVED : target.link
    if (step.doubtful && link.status === 'resolved') {
      link = { status: 'ambiguous', targets: link.targets }
    }
    if (link === EXTERNAL) {
      const origin = this.#originOfPath(step, target)
      link = this.#program.withOrigin(link, origin)
      this.#note(origin && madeByFunction(origin.path))
    }
    this.links[step.site] = kind === 'reference' && link.targets.length === 0 ? null : link

    if (isValue) return UNKNOWN
    if (target.constructs) {
      const { type } = target.constructs
      return step.typeArguments ? { ...type, args: this.#typeArguments(step) } : type
    }
    if (target.foreignOwner?.kind === 'foreign') {
      return constructorResult(target.foreignOwner, name, argument)
    }
    return target.foreignOwner
      ? stdMethodResult(target.foreignOwner, name)
      : this.#result(target, step)
  }

  /** The declared result, with what is known of its generic parameters. */
  #result({ signature }: Callee, step?: PathCall | MethodCall): Type {
    if (!signature) return UNKNOWN
    const { types } = this.#program
    const { definition, bindings, self } = signature

    if (self && definition.scope.owner) bindings.set(types.selfOf(definition.scope), self)
    if (step?.typeArguments) types.bind(definition.inner, this.#typeArguments(step), bindings)
    const result = substitute(types.declared(definition), bindings)
    this.#note({ madeBy: refOf(definition) })
    return definition.item.async ? stdType('async', result) : result
  }

  #typeArguments({ typeArguments, scope }: PathCall | MethodCall): Type[] {
    return this.#program.types.resolveAll(typeArguments, this.#unit.scopes[scope])
  }
}
