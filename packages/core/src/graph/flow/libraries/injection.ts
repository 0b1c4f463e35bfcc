/** The providers of NestJS and Angular, and Nest's buses and events. */
import { HIDDEN } from '../heap.ts'
import { type Flow, type Model, namesOf, tableOf } from '../library.ts'
import { EACH, MAYBE, NONE, type Thing, UNKNOWN, type Values } from '../state.ts'
import { doubted, isFunction, union, unionOf } from '../values.ts'
import { listen } from './emitters.ts'
import { allArguments, argument, callBack, nativeOf, targetOf } from './models.ts'

const PROVIDERS = `${HIDDEN}providers`
const HANDLERS = `${HIDDEN}handlers`
const EMITTER = '@nestjs/event-emitter.EventEmitter2'

/** An application has one of each, so the class can stand for it. */
const SINGLETONS = new Map([
  ...[...namesOf('CommandBus QueryBus EventBus')].map(
    (bus) => [`@nestjs/cqrs.${bus}`, `@nestjs/cqrs.${bus}`] as const,
  ),
  [EMITTER, EMITTER],
  ['eventemitter2.EventEmitter2', EMITTER],
])

export function inject(token: Thing, flow: Flow): Values {
  const singleton = token.kind === 'external' && SINGLETONS.get(token.name)
  if (singleton) return flow.external(singleton).alone
  if (!token.maker && token.kind !== 'text') return NONE
  return flow.heap.own(flow.shared(PROVIDERS), token.kind === 'text' ? token.name : token)
}

function resolve(flow: Flow, tokens: Values): Values {
  return unionOf(
    tokens.map((token) => {
      const provided = inject(token.thing, flow)
      return provided.length > 0 ? provided : flow.instances([token])
    }),
  )
}

/** For an object with a member `provide`, wherever it is written. */
export function provide(provider: Thing, flow: Flow): void {
  const member = (name: string): Values => flow.heap.own(provider, name)
  const needs = flow.spread(union(member('inject'), member('deps'))).args
  const provided = unionOf([
    flow.instances(member('useClass')),
    member('useValue'),
    resolve(flow, member('useExisting')),
    callBack(flow, member('useFactory'), ...needs.map((tokens) => resolve(flow, tokens))),
  ])
  flow.set(flow.shared(PROVIDERS).alone, member('provide'), provided)
}

const givesToken: Model = (_call, flow, self) => targetOf(flow, self)

const registersHandler: Model = (call, flow, self) => {
  for (const { thing } of targetOf(flow, self)) {
    flow.heap.store(flow.shared(HANDLERS), thing, flow.instances(argument(call, 0)), flow.place)
  }
  return NONE
}

function send(flow: Flow, messages: Values, method: string): Values {
  const handlers = flow.shared(HANDLERS)
  const results = messages.map((message) => {
    const call = { args: [message.thing.alone] }
    const types = message.thing.maker ? flow.get([message], 'constructor').filter(isFunction) : NONE
    if (types.length === 0) {
      return flow.runMember(flow.heap.allOf(handlers), method, call, { doubt: MAYBE })
    }
    const found = unionOf(
      types.map(({ thing, doubt }) => doubted(flow.heap.own(handlers, thing), doubt)),
    )
    return flow.runMember(found, method, call, { doubt: method === 'handle' ? EACH : undefined })
  })
  return union(unionOf(results), UNKNOWN)
}

/** Of the two ways in which a method's decorator is called, this takes the one with the method first. */
const registersListener: Model = (call, flow, self) => {
  const names = targetOf(flow, self)
  const lists = names.filter(({ thing }) => thing.kind === 'list')
  const method = argument(call, 0).filter(
    ({ thing }) => thing.routine?.facts.classSymbol === undefined && thing.routine,
  )
  for (const each of lists.length > 0 ? flow.each(lists).map((one) => [one]) : [names]) {
    listen(flow, flow.external(EMITTER).alone, each, method)
  }
  return NONE
}

export const INJECTION_FUNCTIONS = tableOf({
  '@nestjs/common.Inject @angular/core.Inject': (call, flow) =>
    nativeOf(flow, givesToken, argument(call, 0)),
  '@nestjs/common.forwardRef @angular/core.forwardRef': (call, flow) =>
    callBack(flow, argument(call, 0)),
  '@angular/core.inject': (call, flow) => resolve(flow, argument(call, 0)),
  '@nestjs/cqrs.CommandHandler @nestjs/cqrs.QueryHandler @nestjs/cqrs.EventsHandler': (
    call,
    flow,
  ) => nativeOf(flow, registersHandler, allArguments(call)),
  '@nestjs/cqrs.CommandBus.execute @nestjs/cqrs.QueryBus.execute': (call, flow) =>
    send(flow, argument(call, 0), 'execute'),
  '@nestjs/cqrs.EventBus.publish': (call, flow) => send(flow, argument(call, 0), 'handle'),
  '@nestjs/cqrs.EventBus.publishAll': (call, flow) =>
    send(flow, flow.each(argument(call, 0)), 'handle'),
  '@nestjs/event-emitter.OnEvent': (call, flow) =>
    nativeOf(flow, registersListener, argument(call, 0)),
})
