/** What a macro does with arguments that are expressions: it formats, compares or keeps them. */
import { childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { ANY_TRAIT, NO_STEP, type StepIndex } from '../detail.ts'
import type { Reader } from './reader.ts'
import { addLoss, addUse, grouped, operation, tried, valueOfType, variableNamed } from './steps.ts'
import { lastName } from './types.ts'

/** Those of the standard library, and of the usual crates for logs and errors. */
const FORMATTING =
  /^(?:e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|todo|unimplemented|unreachable|(?:debug_)?assert(?:_eq|_ne)?|trace|debug|info|warn|error|anyhow|bail|ensure)$/
/** They take no argument away, and format none. */
const INSPECTING = /^(?:(?:\w+_)?matches|addr_of(?:_mut)?|(?:option_)?env|include_\w+)$/
const PLACEHOLDER = /\{\{|\{\s*([^{}:\s]*)\s*(?::([^{}]*))?\}/g
const FORMATS = new Map(
  Object.entries({
    '?': 'Debug',
    b: 'Binary',
    e: 'LowerExp',
    E: 'UpperExp',
    o: 'Octal',
    p: 'Pointer',
    x: 'LowerHex',
    X: 'UpperHex',
  }),
)

interface Argument {
  node: SyntaxNode
  value: StepIndex
  /** The `name` of `name = value`. */
  name?: string
}

export function readMacroArguments(
  reader: Reader,
  macro: string,
  call: SyntaxNode,
  nodes: SyntaxNode[],
): StepIndex {
  const all = nodes.map((node) => readArgument(reader, node))
  const [first = NO_STEP, second = NO_STEP] = all.map(({ value }) => value)
  const name = lastName(call.children[0])

  if (macro === 'try') return tried(reader, first, name)
  if (macro === 'vec') {
    const isRepeated = childByType(call.children.at(-1)!, ';') !== undefined
    if (isRepeated) addUse(reader, 'Clone', first, name, false)
    return grouped(reader, 'vector', isRepeated ? [first] : all.map(({ value }) => value), name)
  }
  if (macro === 'dbg') {
    for (const { node, value } of all) addUse(reader, 'Debug', value, node, true)
    return all.length === 1 ? first : NO_STEP
  }
  if (INSPECTING.test(macro)) return NO_STEP

  const isKnown = FORMATTING.test(macro)
  const isComparing = /assert_(?:eq|ne)$/.test(macro)
  const isWriting = macro === 'write' || macro === 'writeln'
  if (isComparing) operation(reader, '==', name, first, second)
  if (isWriting) addUse(reader, 'Write', first, name, true)

  const from = isComparing ? 2 : 0
  const template = all.findIndex(
    ({ node }, at) => at >= from && node.type.endsWith('string_literal'),
  )
  if (template >= 0) readTemplate(reader, all[template].node, all.slice(template + 1), isKnown)

  const others = isKnown && template >= 0 ? all.slice(0, template) : all
  for (const { node, value } of isWriting ? [] : others) {
    addUse(reader, isComparing ? 'Debug' : ANY_TRAIT, value, node, false)
    if (!isComparing) addLoss(reader, value, node)
  }
  return macro === 'format' ? valueOfType(reader, { kind: 'builtin', name: 'String' }) : NO_STEP
}

function readArgument(reader: Reader, node: SyntaxNode): Argument {
  const [target, , assigned] = node.children
  if (node.type !== 'assignment_expression' || target.type !== 'identifier') {
    return { node, value: reader.walker.readExpression(reader, node) }
  }
  return { node, value: reader.walker.readExpression(reader, assigned), name: reader.name(target) }
}

function readTemplate(
  reader: Reader,
  literal: SyntaxNode,
  rest: Argument[],
  isCertain: boolean,
): void {
  // The braces of `\u{…}` are no placeholder.
  const text = reader
    .text(literal)
    .replace(/\\\\|\\u\{\w*\}/g, (escape) => ' '.repeat(escape.length))
  let next = 0
  for (const { 0: whole, 1: key, 2: format = '', index } of text.matchAll(PLACEHOLDER)) {
    if (whole === '{{') continue
    if (format.includes('.*')) next++

    const start = literal.start + index
    const node = { ...literal, start, end: start + whole.length }
    const given = /^\d*$/.test(key)
      ? rest[key ? Number(key) : next++]
      : rest.find(({ name }) => name === key)
    const value = given?.value ?? (/^\D/.test(key) ? captured(reader, key, node) : NO_STEP)
    const trait = FORMATS.get(format.trim().slice(-1)) ?? 'Display'
    addUse(reader, trait, value, node, isCertain)
  }
}

/** The `name` of `{name}`. */
function captured(reader: Reader, name: string, node: SyntaxNode): StepIndex {
  const variable = variableNamed(reader, name, node)
  if (variable !== undefined) return variable
  const { scope } = reader.place
  return reader.addStep({
    kind: 'constant',
    path: { kind: 'path', names: [name] },
    scope,
    at: reader.at(node),
  })
}
