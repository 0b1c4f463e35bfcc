/** Gives each call its link and its result. */
import { type CallSite, NO_SYMBOL } from '../../facts.ts'
import type { SymbolLink } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import { NO_STEP } from '../detail.ts'
import type { LocalCall, MethodCall, PathCall, StepIndex } from '../detail.ts'
import { CallOrigins } from './call-origins.ts'
import { type Definition, refOf, type Type, type Unit, UNKNOWN } from './definitions.ts'
import { functionsOf } from './impls.ts'
import { asIterator, itemOf } from './iteration.ts'
import { findMethod } from './methods.ts'
import { madeByFunction } from './origins.ts'
import { resolvePath, type Target } from './path-calls.ts'
import type { Program } from './program.ts'
import { bindArguments, declaredTypes, signatureOfValue } from './signatures.ts'
import { isStdMethod } from './std-methods.ts'
import {
  constructorResult,
  isMap,
  isPlainMethod,
  isPrimitive,
  isSequence,
  ITERATOR,
  stdClosureParameter,
  stdFunctionResult,
  stdMethodResult,
} from './std-results.ts'
import { isIteratorMethod } from './std.ts'
import { isKnownByTraits } from './trait-calls.ts'
import { general, headOf, isStd, refined, stdType, substitute, withoutReferences } from './type.ts'
import { type Call, isPartlyUnknown, type Values } from './values.ts'

const ADDS_ELEMENT = /^(?:push|push_back|push_front|insert)$/
/** Methods that leave a container as full as it was. */
const ONLY_READS =
  /^(?:len|iter|clone|get|first|last|as_ref|as_slice|borrow|is_\w+|contains|sort\w*|push\w*)$/

export class CallLinker {
  readonly links: (SymbolLink | null)[]
  readonly #program: Program
  readonly #unit: Unit
  readonly #sites: readonly CallSite[]
  readonly #values: Values
  readonly origins: CallOrigins

  constructor(program: Program, unit: Unit, sites: readonly CallSite[], values: Values) {
    this.origins = new CallOrigins(program)
    this.#program = program
    this.#unit = unit
    this.#sites = sites
    this.#values = values
    this.links = sites.map(() => UNRESOLVED)
  }

  link(step: PathCall | MethodCall | LocalCall, index: StepIndex): Type {
    const { name, kind, from, line, column, endColumn } = this.#sites[step.site]
    const call: Call = {
      step,
      index,
      name,
      at: [from, line, column, endColumn, step.offset],
      scope: this.#unit.scopes[step.scope],
      callee: undefined,
      link: UNRESOLVED,
      receiver: step.kind === 'method' ? step.of : NO_STEP,
      arguments: step.arguments ?? [],
      isReference: kind === 'reference',
    }
    if (step.kind === 'method') this.#linkMethod(call, index)
    else if (step.kind !== 'local call') this.#linkPath(call, step, index)
    else if (step.symbol !== NO_SYMBOL) {
      call.link = resolvedTo({ file: this.#unit.file, index: step.symbol })
    }
    this.links[step.site] = call.isReference && call.link.targets.length === 0 ? null : call.link

    if (!step.continues) return this.#finish(call, index)
    this.#values.begun.set(index, call)
    return stdType('()')
  }

  resume(of: StepIndex, all: readonly StepIndex[], index: StepIndex): Type {
    const { passed } = this.#values
    this.origins.keep(index, of)
    if (passed.has(of)) passed.set(index, passed.get(of)!).delete(of)
    return this.#finish({ ...this.#values.begun.get(of)!, index, arguments: all }, index)
  }

  closureParameter(of: StepIndex, position: number, index: number): Type {
    const call = this.#values.begun.get(of)!
    const signature = call.callee?.signature
    const owner = this.#stdOwner(call)
    if (owner && call.name === 'fold' && index === 0) {
      return general(this.#values.type(call.arguments[0]))
    }
    if (owner || !signature) return owner ? stdClosureParameter(owner, call.name, index) : UNKNOWN

    const { definition } = signature
    const declared = declaredTypes(this.#program, call)[position] ?? UNKNOWN
    const { parameters } = signatureOfValue(
      this.#program,
      declared,
      definition.inner ?? definition.scope,
    )
    return substitute(
      parameters[index] ?? UNKNOWN,
      bindArguments(this.#program, call, this.#values),
    )
  }

  /** The types that the callee may give to a closure. */
  declaredParameters(of: StepIndex): Type[] {
    return this.#program
      .definitionsOf(this.#values.begun.get(of)!.link)
      .flatMap((definition) =>
        this.#program.types
          .parametersOf(definition)
          .flatMap(
            (type) =>
              signatureOfValue(this.#program, type, definition.inner ?? definition.scope)
                .parameters,
          ),
      )
  }

  /** The type of a path that is not called. */
  valueOf(
    { constructs, signature, foreignOwner }: Target,
    names: readonly string[],
    index: StepIndex,
  ): Type {
    if (constructs) {
      const { type, shape } = constructs
      if (shape.item.fields) return stdType('fn', type)
      return shape.item.kind === 'variant' ? { ...type, variant: shape } : type
    }
    if (!signature) {
      const name = names.at(-1)!
      if (name === 'None') return stdType('Option', UNKNOWN)
      // A dependency's variant. It may be one that takes arguments, which changes little.
      return foreignOwner && /^[A-Z][a-z]/.test(name) ? foreignOwner : UNKNOWN
    }

    const { definition, bindings, self } = signature
    const { types } = this.#program
    if (self && definition.scope.owner) bindings.set(types.selfOf(definition.scope), self)
    const type = substitute(types.declared(definition), bindings)
    this.origins.note(index, { madeBy: refOf(definition) })
    return definition.item.kind === 'value' ? type : this.#functionType(type, definition)
  }

  hint(call: Call, index: StepIndex): void {
    const program = this.#program
    const values = this.#values
    const { name, receiver, callee, step } = call
    const inputs = [step.kind === 'local call' ? step.of : receiver, ...call.arguments]
    const results = (call.results = this.#candidates(call).map((one) =>
      program.types.declared(one),
    ))

    // A function that is not generic gives what it declares, whatever it is given.
    const isDeclared = callee?.signature && results.length > 0 && !results.some(isOpen)
    const isNumeric = isPrimitive(callee?.foreignOwner ?? UNKNOWN) && !/into|parse/.test(name)
    if (isDeclared || isNumeric || isPlainMethod(name)) return values.addHints(index, [], results)
    const written =
      'typeArguments' in step ? program.types.resolveAll(step.typeArguments, call.scope) : []
    values.addHints(index, inputs, [
      ...results,
      ...written,
      ...inputs.map((one) => values.type(one)),
    ])
  }

  /** The functions whose declared result may be the call's. */
  #candidates({ name, link, receiver, callee }: Call): readonly Definition[] {
    const { impls, definitionsOf } = this.#program
    const values = this.#values
    if (link.byName && receiver !== NO_STEP) {
      return values
        .hints(receiver)
        .flatMap((hint) =>
          hint.item.kind === 'trait'
            ? functionsOf(hint.inner!, name)
            : impls.members(hint, name).flatMap(({ definition }) => definition ?? []),
        )
    }
    // A library's trait states what its methods give, whoever implements it.
    const isOfLibrary =
      link.partial &&
      (link === impls.dispatch('Default', name) ||
        isKnownByTraits(withoutReferences(values.type(receiver))))
    if (isOfLibrary || link.byName) return []
    const declared = callee?.signature?.definition
    if (declared && !isOpen(this.#program.types.declared(declared))) return [declared]
    return definitionsOf(link).filter(({ item }) => item.kind === 'function')
  }

  /** A variable whose type was not known gets that of what is put into it. */
  refine(target: StepIndex, known: Type, inputs: readonly StepIndex[]): void {
    const values = this.#values
    const variable = values.variable(target)
    if (variable === NO_STEP) return
    const type = general(values.type(variable))
    values.types[variable] = type
    if (!isPartlyUnknown(type)) return

    // Different pointers are coerced to a type that is not written anywhere.
    const mayBeCoerced = inputs.map((one) => values.type(one)).some(isPointer)
    if (!mayBeCoerced && (type !== UNKNOWN || values.steps[variable].kind === 'declared')) {
      values.types[variable] = refined(type, general(known))
    }
    values.addHints(variable, inputs, [known])
  }

  /** After a change, a variable may no longer hold what it was made with. */
  forgetContents(target: StepIndex): void {
    const variable = this.#values.variable(target)
    if (variable !== NO_STEP) this.#values.types[variable] = general(this.#values.type(variable))
  }

  #linkMethod(call: Call, index: StepIndex): void {
    const program = this.#program
    const { name, scope } = call
    const receiver = this.#values.type(call.receiver)
    const passed: Type[] = []
    if (!isStandIn(receiver, name)) {
      call.callee = findMethod(program, receiver, { name, scope, argument: UNKNOWN }, passed)
    }
    if (passed.length > 0) this.#values.passed.set(index, passed)

    const found = call.callee?.link ?? program.methodsNamed(name)
    const link = found === UNRESOLVED ? program.unseenNamed(name) : found
    call.link = program.withOrigin(link, this.origins.ofMethod(call, index))
  }

  #linkPath(call: Call, step: PathCall, index: StepIndex): void {
    const { name, scope } = call
    const { qualifier, trait } = step
    const namespace = step.kind === 'literal' ? 'type' : 'value'
    const argument = step.kind === 'call' ? this.#values.type(call.arguments[0]) : UNKNOWN
    const target = resolvePath(this.#program, {
      name,
      scope,
      argument,
      namespace,
      qualifier,
      trait,
    })

    // A constant or static that holds a function may hold any.
    let link =
      target.signature?.definition.item.kind === 'value'
        ? UNRESOLVED
        : this.#widened(target, call, step)
    if (step.doubtful && link.status === 'resolved') {
      link = { status: 'ambiguous', targets: link.targets, partial: true }
    }
    if (link === EXTERNAL) {
      const origin = this.origins.ofPath(call, step, target)
      link = this.#program.withOrigin(link, origin)
      this.origins.note(index, origin && madeByFunction(origin.path))
    }
    call.callee = target
    call.link = link
  }

  /** What a macro makes, and what a name means where a macro is used, are known by name alone. */
  #widened({ link }: Target, { name, isReference }: Call, step: PathCall): SymbolLink {
    const { callablesNamed, functionsNamed, unseenNamed } = this.#program
    if (link === UNRESOLVED && !isReference) {
      return (step.unhygienic ? callablesNamed : unseenNamed)(name)
    }
    if (!step.unhygienic || step.qualifier || link.status !== 'resolved') return link

    const all = functionsNamed(name)
    return all.targets.length > 1 ? all : link
  }

  #finish(call: Call, index: StepIndex): Type {
    this.#values.calls.set(index, call)
    const type = this.#result(call, index)
    return call.isReference ? this.#functionType(type, call.callee?.signature?.definition) : type
  }

  #functionType(result: Type, definition: Definition | undefined): Type {
    const count =
      Number(definition?.item.receiver !== undefined) + (definition?.item.parameters?.length ?? 0)
    return stdType('fn', result, ...Array.from({ length: count }, () => UNKNOWN))
  }

  #result(call: Call, index: StepIndex): Type {
    const program = this.#program
    const values = this.#values
    const { step, callee, scope } = call
    if (step.kind === 'local call') {
      return signatureOfValue(program, values.type(step.of), scope).result
    }
    if (!callee) return this.#resultByName(call, step)

    const { constructs, signature } = callee
    if (constructs) {
      const { type, shape } = constructs
      const bindings = bindArguments(program, call, values)
      const made = substitute(program.types.selfOf(type.definition.inner!), bindings)
      const args = made.kind === 'named' ? made.args : []
      return { ...type, args, ...(shape.item.kind === 'variant' && { variant: shape }) }
    }
    if (!signature) return this.#foreignResult(call, step)

    const { definition } = signature
    const declared = program.types.declared(definition)
    if (definition.item.kind === 'value') return signatureOfValue(program, declared, scope).result
    const result = substitute(declared, bindArguments(program, call, values))
    this.origins.note(index, { madeBy: refOf(definition) })
    return definition.item.async ? stdType('async', result) : result
  }

  #foreignResult(call: Call, step: PathCall | MethodCall): Type {
    const values = this.#values
    const { name, link, receiver } = call
    const owner = this.#stdOwner(call) ?? call.callee!.foreignOwner
    const given = call.arguments.map((argument) => values.type(argument))
    if (step.kind !== 'method') {
      const made = link.origin ? stdFunctionResult(link.origin.path, given) : UNKNOWN
      if (made !== UNKNOWN || !owner) return made
      if (owner.kind === 'foreign') return constructorResult(owner, name, given[0] ?? UNKNOWN)
      return stdMethodResult(owner, name, UNKNOWN)
    }
    if (!owner) return this.#statedResult(call, step)

    if (ADDS_ELEMENT.test(name)) this.#addElement(call, given)
    else if (!ONLY_READS.test(name) && !isStd(owner, 'Option', 'Result')) {
      this.forgetContents(receiver)
    } else if (/take|replace/.test(name)) this.forgetContents(receiver)

    const whole = values.type(receiver)
    if (name === 'into_iter' && (isSequence(owner) || isMap(owner) || isStd(owner, 'Option'))) {
      return stdType(ITERATOR, itemOf(this.#program, whole, call.scope))
    }
    // The search ends at the slice behind a vector, and at the `str` behind a string.
    if (
      name === 'clone' &&
      withoutReferences(whole).kind === 'foreign' &&
      isStd(withoutReferences(whole), 'Vec', '[;]', 'String')
    ) {
      return withoutReferences(whole)
    }
    const last = given.at(-1) ?? UNKNOWN
    const takesFunction =
      isStd(last, 'fn') || /_else$|_with$|^(?:\w+_)?map(?:_\w+)?$|^with/.test(name)
    const passed = takesFunction ? signatureOfValue(this.#program, last, call.scope).result : last
    const result = stdMethodResult(owner, name, passed)
    return result === UNKNOWN ? this.#statedResult(call, step) : result
  }

  /** Only `Option` and `Result` have these methods, unless the project has too. */
  #resultByName(call: Call, step: PathCall | MethodCall): Type {
    const { name, link, scope } = call
    if (link.targets.length > 0 || !/^(?:map_err|ok_or|ok_or_else)$/.test(name)) {
      return this.#statedResult(call, step)
    }
    const last = this.#values.type(call.arguments.at(-1))
    return stdType(
      'Result',
      UNKNOWN,
      name === 'ok_or' ? last : signatureOfValue(this.#program, last, scope).result,
    )
  }

  /** That of `parse::<T>()` or `collect::<T>()`. */
  #statedResult(
    { name, scope, link, receiver }: Call,
    { typeArguments }: PathCall | MethodCall,
  ): Type {
    if (!typeArguments || link.targets.length > 0) return UNKNOWN
    const [stated = UNKNOWN] = this.#program.types.resolveAll(typeArguments, scope)
    if (name === 'parse') return stdType('Result', stated, UNKNOWN)
    if (!/^(?:collect|sum|product)$/.test(name)) return UNKNOWN
    if (!isSequence(stated)) return stated
    return refined(stated, {
      ...stated,
      args: [itemOf(this.#program, this.#values.type(receiver), scope)],
    })
  }

  #addElement({ receiver, arguments: inputs }: Call, given: readonly Type[]): void {
    const type = this.#values.type(receiver)
    if (isMap(type)) this.refine(receiver, { ...type, args: given }, inputs)
    else if (isSequence(type)) {
      this.refine(receiver, { ...type, args: given.slice(-1) }, inputs)
      const variable = this.#values.variable(receiver)
      this.#values.types[variable] = {
        ...(this.#values.type(variable) as typeof type),
        isFilled: true,
      }
    }
  }

  /** The standard type whose method a call is. Every iterator counts as one. */
  #stdOwner({ step, name, callee, receiver, scope }: Call): Type | undefined {
    if (step.kind !== 'method' || !callee || callee.signature) return undefined
    const type = this.#values.type(receiver)
    const iterator = isIteratorMethod(name) ? asIterator(this.#program, type, scope) : undefined
    return iterator ?? callee.foreignOwner
  }
}

function isOpen(type: Type): boolean {
  return isPartlyUnknown(substitute(type, undefined))
}

function isPointer(type: Type): boolean {
  return type.kind === 'reference' ? headOf(type) !== 'str' : isStd(type, 'Box', 'Rc', 'Arc')
}

/** A type that stands for many, any of which may implement a trait of the project. */
function isStandIn(receiver: Type, method: string): boolean {
  const type = withoutReferences(receiver)
  if (isStd(type, ITERATOR, 'entry')) return !isIteratorMethod(method) && !isStdMethod(method)
  return type === UNKNOWN || isStd(type, 'fn')
}
