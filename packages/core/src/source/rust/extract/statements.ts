/** Lists of items and statements: files, modules, impls, traits and blocks. */
import { NO_SYMBOL } from '../../facts.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP, type StepIndex } from '../detail.ts'
import { conditionsOf, eachWithPreamble } from './attributes.ts'
import { readNamedClosure } from './functions.ts'
import { ITEM_READERS } from './items.ts'
import { readItemMacro, STATIC_WRAPPERS } from './macros.ts'
import { bindPattern } from './patterns.ts'
import type { Preamble, Reader } from './reader.ts'
import { addLoss, declared } from './steps.ts'
import { lastName, UNKNOWN, writtenType } from './types.ts'
import { namesBoundBy } from './uses.ts'

/** Returns the value of the last expression. */
export function readStatements(reader: Reader, list: SyntaxNode, inBlock = false): StepIndex {
  let value = NO_STEP
  reader.scopesOfLists.set(list, reader.place.scope)
  eachWithPreamble(reader, list, (node, preamble) => {
    const readItem = ITEM_READERS.get(node.type)
    const macro = inBlock ? undefined : macroOf(node)
    value = NO_STEP

    if (readItem) readItem(reader, node, preamble)
    else if (macro) readItemMacro(reader, macro)
    else if (node.type === 'let_declaration') readLet(reader, node, preamble)
    else if (node.type === 'expression_statement') value = readExpressionStatement(reader, node)
    else value = reader.walker.readExpression(reader, node)
  })
  return value
}

export function readBlock(reader: Reader, block: SyntaxNode): StepIndex {
  const mark = reader.locals.mark()
  const items = block.children.filter(
    (child) => ITEM_READERS.has(child.type) || declaresStatics(reader, child),
  )
  for (const item of items) hideLocalsBehind(reader, item)

  const read = (): StepIndex => readStatements(reader, block, true)
  const value = items.length > 0 ? reader.within({ scope: reader.addScope('block') }, read) : read()
  reader.locals.release(mark)

  // `break 'label value` gives a labelled block other values than its last.
  if (!childByType(block, 'label')) return value
  addLoss(reader, value, block.children[0])
  return NO_STEP
}

/** An item hides an outer variable throughout its block, even before its own line. */
function hideLocalsBehind(reader: Reader, item: SyntaxNode): void {
  if (item.type === 'use_declaration') {
    for (const name of namesBoundBy(reader, item)) reader.locals.bind(name, undefined)
  } else if (/^(?:function|const|static)_item$/.test(item.type)) {
    reader.locals.bind(reader.name(childByField(item, 'name')!), undefined)
  }
}

function declaresStatics(reader: Reader, node: SyntaxNode): boolean {
  const macro = macroOf(node)
  return macro !== undefined && STATIC_WRAPPERS.has(reader.name(lastName(macro.children[0])))
}

function macroOf(node: SyntaxNode): SyntaxNode | undefined {
  const inner = node.type === 'expression_statement' ? node.children[0] : node
  return inner.type === 'macro_invocation' ? inner : undefined
}

function readExpressionStatement(reader: Reader, { children }: SyntaxNode): StepIndex {
  const value = reader.walker.readExpression(reader, children[0])
  return children.length === 1 ? value : NO_STEP
}

function readLet(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const pattern = childByField(node, 'pattern')!
  const type = childByField(node, 'type')
  const initializer = childByField(node, 'value')
  const alternative = childByField(node, 'alternative')
  // Under `cfg`, the name may just as well mean an earlier binding.
  const hasRival = conditionsOf(preamble.attributes).length > 0 && isBound(reader, pattern)

  if (initializer?.type === 'closure_expression' && pattern.type === 'identifier') {
    const { symbol, value } = readNamedClosure(reader, node, preamble)
    // Each closure has a type of its own, so only a function pointer can be assigned another.
    const mayChange = hasRival || (type && childByType(node, 'mutable_specifier'))
    const closure = mayChange ? NO_SYMBOL : symbol
    reader.locals.bind(reader.name(pattern), { value, closure })
    return
  }

  const initial = initializer ? reader.walker.readExpression(reader, initializer) : NO_STEP
  if (alternative) reader.locals.inBranch(() => reader.walker.readExpression(reader, alternative))
  const stated = type && reader.text(type) !== '_' ? writtenType(reader, type) : undefined
  // A variable that is assigned later needs a step of its own.
  const isDeclared = stated || (initial === NO_STEP && pattern.type === 'identifier')
  const value = isDeclared ? declared(reader, stated ?? UNKNOWN, pattern, initial) : initial
  if (hasRival) addLoss(reader, value, pattern)
  bindPattern(reader, pattern, hasRival ? NO_STEP : value, alternative !== undefined)
}

function isBound(reader: Reader, pattern: SyntaxNode): boolean {
  return pattern.type !== 'identifier' || reader.locals.get(reader.name(pattern)) !== undefined
}
