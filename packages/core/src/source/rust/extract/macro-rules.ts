/** `macro_rules!`. Each arm is a symbol, whose calls are those of its body. */
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP, type MacroArm } from '../detail.ts'
import { addMacroSymbol, inside } from './declare.ts'
import { Locals } from './locals.ts'
import { readLooseTokens } from './loose-tokens.ts'
import { outlineOf, shapeOf } from './macro-shapes.ts'
import { parseExpression } from './parse.ts'
import type { Preamble, Reader } from './reader.ts'
import { addLoss } from './steps.ts'

const MAKES_ITEMS = /\b(?:fn\s+[$\w[]|(?:impl|mod|struct|enum|trait|static)\b|macro_rules!)/
const CALLS_FRAGMENT = /(?<!\bfn |\.|::)\$\w+\)?\(/
const CALLS_MEMBER = /(?:\.|::)\$\w+\s*\(/
/** To a function or to another macro. */
const HANDS_FRAGMENT = /(?<!stringify!)[(,[]\s*(?:\$\()?\$\w+\s*[),\]]/

export function readMacroDefinition(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const nameNode = childByField(node, 'name')!
  const name = reader.name(nameNode)
  const rules = node.children.filter(({ type }) => type === 'macro_rule')
  reader.macroBodies.push(node)
  reader.macroNames.add(name)

  const arms = rules.map((rule): MacroArm => {
    const pattern = childByField(rule, 'left')!
    const body = childByField(rule, 'right')!
    const symbol =
      rules.length === 1
        ? addMacroSymbol(reader, name, node, nameNode)
        : addMacroSymbol(reader, name, rule, pattern)
    reader.within(inside(reader, symbol), () =>
      reader.inCode('function', symbol, rule, () => readArm(reader, body)),
    )
    const text = reader.text(body)
    const needsTokens = pattern.children.some(
      ({ type, start, end }) =>
        type === 'token_binding_pattern' && !reader.source.slice(start, end).endsWith('vis'),
    )
    return {
      symbol,
      ...shapeOf(reader, pattern),
      ...(needsTokens && { needsTokens }),
      ...(HANDS_FRAGMENT.test(text) && { fragments: 'handed' }),
      ...(CALLS_FRAGMENT.test(text) && { fragments: 'called' }),
      ...(CALLS_MEMBER.test(text) && { callsMembers: true }),
    }
  })
  const exported = preamble.attributes.some((attribute) => attribute.name === 'macro_export')
  reader.detail.outline.macros.push({
    ...outlineOf(reader, name, node),
    arms,
    ...(exported && { exported }),
  })
}

function readArm(reader: Reader, body: SyntaxNode): void {
  const text = respelled(reader, body)
  const { start } = body
  const block = MAKES_ITEMS.test(text) ? undefined : parseExpression(reader.parser, text, start)
  const call = block ? undefined : parseExpression(reader.parser, `m!${text}`, start - 'm!'.length)

  const outerLocals = reader.locals
  reader.locals = new Locals()
  reader.within(
    { inMacro: true, arm: { start, text }, returns: NO_STEP, capturesBefore: 0 },
    () => {
      const tokens = call && childByType(call, 'token_tree')
      if (block) addLoss(reader, reader.walker.readExpression(reader, block), body.children[0])
      else if (tokens) readLooseTokens(reader, tokens)
    },
  )
  reader.locals = outerLocals
}

/** As a block of the same length, in which a fragment is a name and a repetition happens once. */
function respelled(reader: Reader, body: SyntaxNode): string {
  const characters = `{${reader.text(body).slice(1, -1)}}`.split('')
  const blank = (start: number, end: number): unknown =>
    characters.fill(' ', start - body.start, end - body.start)

  const nodes = [body]
  for (const node of nodes) {
    for (const child of node.children) if (child.children.length > 0) nodes.push(child)
    if (node.type !== 'token_repetition') continue
    blank(node.start, childByType(node, '(')!.end)
    blank(node.children.findLast(({ type }) => type === ')')!.start, node.end)
  }
  return characters
    .join('')
    .replace(/\$crate\b/g, ' crate')
    .replace(/\$(?=\w)/g, '_')
}
