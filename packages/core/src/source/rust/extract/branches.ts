/** `if`, `match` and loops, whose patterns bind variables for a part of the code. */
import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP, type StepIndex } from '../detail.ts'
import { bindPattern } from './patterns.ts'
import type { Reader } from './reader.ts'

export function readIf(reader: Reader, node: SyntaxNode): void {
  let branch: SyntaxNode | undefined = node
  while (branch?.type === 'if_expression') {
    const mark = reader.locals.mark()
    reader.walker.readExpression(reader, childByField(branch, 'condition')!)
    reader.walker.readExpression(reader, childByField(branch, 'consequence')!)
    reader.locals.release(mark)
    branch = childByField(branch, 'alternative')?.children[1]
  }
  if (branch) reader.walker.readExpression(reader, branch)
}

export function readMatch(reader: Reader, node: SyntaxNode): void {
  const subject = reader.walker.readExpression(reader, childByField(node, 'value')!)
  for (const arm of childByField(node, 'body')!.children) {
    if (arm.type !== 'match_arm') continue
    const mark = reader.locals.mark()
    for (const part of arm.children) {
      if (part.field === 'pattern') readArmPattern(reader, part, subject)
      else if (part.named) reader.walker.readExpression(reader, part)
    }
    reader.locals.release(mark)
  }
}

function readArmPattern(reader: Reader, node: SyntaxNode, subject: StepIndex): void {
  const guard = childByField(node, 'condition')
  bindPattern(reader, node.children[0], subject, true)
  if (guard) reader.walker.readExpression(reader, guard)
}

export function readLoop(reader: Reader, node: SyntaxNode): void {
  const mark = reader.locals.mark()
  const pattern = childByField(node, 'pattern')
  reader.walker.readExpression(reader, childByField(node, pattern ? 'value' : 'condition')!)
  if (pattern) bindPattern(reader, pattern, NO_STEP, false)
  reader.walker.readExpression(reader, childByField(node, 'body')!)
  reader.locals.release(mark)
}
