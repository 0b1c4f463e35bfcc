/** The script that runs for each instance of a `.vue` or `.svelte` component, as one function. */
import type { Node } from 'oxc-parser'
import type { InstanceScript } from '../component-scripts.ts'
import { derive } from './context.ts'
import type { Context } from './context.ts'
import { visitModuleBody } from './exports.ts'
import { addSymbol } from './symbols.ts'

export function visitComponent(body: Node[], script: InstanceScript, context: Context): void {
  const { module } = context.file
  const before = body.filter(({ start }) => start < script.start)
  const after = body.filter(({ start }) => start >= script.end)
  const inside = body.slice(before.length, body.length - after.length)

  visitModuleBody(before, module, context)
  visitModuleBody(inside, module, enterComponent(script, context))
  visitModuleBody(after, module, context)
}

function enterComponent(script: InstanceScript, context: Context): Context {
  const { facts, comments } = context.file
  const { tagStart: start, end } = script
  const owner = facts.file.slice(facts.file.lastIndexOf('/') + 1, facts.file.lastIndexOf('.'))

  const id = { start: start + '<'.length, end: start + '<script'.length }
  const declared = { name: 'setup', owner, id, start, end, exported: true }
  const symbol = addSymbol(context, declared, 'function')
  Object.assign(facts.symbols[symbol], { hasBody: true, componentScript: true })

  if (script.comment) comments.attachMarkup(script.comment, symbol)
  return derive(context, { parent: symbol, callable: symbol })
}
