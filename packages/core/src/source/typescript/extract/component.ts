/** What runs for each instance of a component, its script and its template, as one function. */
import type { Node, Span } from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import type { LineMap } from '../../shared/index.ts'
import { OPTIONS } from '../generated-code.ts'
import type { ParsedScript } from '../parse.ts'
import { pascalize } from '../vue-options.ts'
import { derive } from './context.ts'
import type { Context } from './context.ts'
import { visitModuleBody } from './exports.ts'
import { allOf, raw, termOf } from './raw-terms.ts'
import { moduleAt } from './sites.ts'
import { addSymbol } from './symbols.ts'

/** Returns the component's symbol. */
export function visitComponent(script: ParsedScript, context: Context): SymbolIndex {
  const { module } = context.file
  const { body } = script.program
  const { start = Infinity, end = Infinity } = script.component!.instanceScript ?? {}
  const template = new Set(script.template)
  const isInside = (node: Node): boolean => node.start >= start && node.start < end
  const outside = body.filter((node) => !isInside(node) && !template.has(node))
  // What is generated has the last offsets, and its imports must be known first.
  const isAfter = (node: Node): boolean => node.start >= end && node.type !== 'ImportDeclaration'

  visitModuleBody(
    outside.filter((node) => !isAfter(node)),
    module,
    context,
  )
  const symbol = addComponent(script, context)
  const inside = derive(context, { parent: symbol, callable: symbol })
  visitModuleBody(body.filter(isInside), module, inside)
  visitModuleBody(outside.filter(isAfter), module, context)

  const { symbols } = context.file.facts
  const inScripts = symbols.length
  visitModuleBody([...template], module, inside)
  for (const declared of symbols.slice(inScripts)) declared.synthetic = true
  exportComponent(symbol, context)
  offerFunctions(symbol, context)

  for (const node of outside) {
    // A `<script src>`, whose exports are the component's.
    if (node.type === 'ImportDeclaration' && node.specifiers[0]?.local.name === OPTIONS) {
      module.stars = [...(module.stars ?? []), moduleAt(node.source, 'import', context)]
    }
  }
  return symbol
}

/** It is `setup` if it has a script that runs for each instance, and `render` if not. */
function addComponent({ component }: ParsedScript, context: Context): SymbolIndex {
  const { facts, comments } = context.file
  const script = component!.instanceScript
  const owner = facts.file.slice(facts.file.lastIndexOf('/') + 1, facts.file.lastIndexOf('.'))
  const isTag = !facts.file.endsWith('.astro')

  const { tagStart: start = 0, end = 1 } = script ?? {}
  const [from, to] =
    script && isTag ? ['<'.length, '<script'.length] : [0, script ? '---'.length : 0]
  const id = { start: start + from, end: start + to }
  const name = script ? 'setup' : 'render'
  const markupLines = linesBetween(component!.scripts, context.file.lines)
  const symbol = addSymbol(context, { name, owner, id, start, end }, 'function')
  Object.assign(facts.symbols[symbol], { hasBody: true, renders: true, markupLines })
  if (script && isTag) {
    Object.assign(facts.symbols[symbol], { exported: true, componentScript: true })
  }

  if (script?.comment) comments.attachMarkup(script.comment, symbol)
  // A component that is registered for the whole app is known by its name alone.
  if (facts.file.endsWith('.vue')) {
    const folder = facts.file.split('/').at(-2)
    facts.detail.methods.push([pascalize(owner === 'index' && folder ? folder : owner), symbol])
  }
  return symbol
}

function linesBetween(scripts: readonly Span[], lines: LineMap): [number, number][] {
  const firsts = [1, ...scripts.map(({ end }) => lines.line(end) + 1)]
  const lasts = [...scripts.map(({ start }) => lines.line(start) - 1), lines.count]
  return firsts.flatMap((first, at) => (first <= lasts[at] ? [[first, lasts[at]]] : []))
}

/** A parent that holds the instance may call these, as `child.focus()`, so they are candidates. */
function offerFunctions(component: SymbolIndex, { file }: Context): void {
  file.afterWalk.push(() => {
    const { symbols, detail, file: path } = file.facts
    for (const [index, { name, parent, kind, exported }] of path.endsWith('.svelte')
      ? symbols.entries()
      : []) {
      if (parent === component && kind === 'function' && exported) {
        detail.methods.push([name, index])
      }
    }
  })
}

/** The default export stands for the component, and keeps the members of what the script exports. */
function exportComponent(symbol: SymbolIndex, { file }: Context): void {
  file.afterWalk.push(() => {
    const component = raw({ is: 'function', symbol, signatures: [] })
    const written = file.module.values
      .map(termOf)
      .find((term) => term.is === 'export' && term.name === 'default')

    if (written?.is !== 'export') {
      file.module.values.push(raw({ is: 'export', name: 'default', of: component }))
    } else written.of = allOf([component, written.of])
  })
}
