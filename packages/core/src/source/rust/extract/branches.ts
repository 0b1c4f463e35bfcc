/** `if`, `match` and loops, whose patterns bind variables for a part of the code. */
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP, type StepIndex } from '../detail.ts'
import { bindPattern } from './patterns.ts'
import type { Reader } from './reader.ts'
import { derived, grouped } from './steps.ts'

export function readIf(reader: Reader, node: SyntaxNode): StepIndex {
  const { locals, walker } = reader
  const values: StepIndex[] = []
  let rest: SyntaxNode | undefined = node
  while (rest) {
    const branch: SyntaxNode = rest
    const mark = locals.mark()
    const condition = childByField(branch, 'condition')
    const body = condition ? childByField(branch, 'consequence')! : branch
    if (condition) walker.readExpression(reader, condition)
    values.push(locals.inBranch(() => walker.readExpression(reader, body)))
    locals.release(mark)
    rest = childByField(branch, 'alternative')?.children[1]
  }
  return grouped(reader, 'either', values, node.children[0])
}

export function readMatch(reader: Reader, node: SyntaxNode): StepIndex {
  const subject = reader.walker.readExpression(reader, childByField(node, 'value')!)
  const values = childByField(node, 'body')!
    .children.filter(({ type }) => type === 'match_arm')
    .map((arm) => reader.locals.inBranch(() => readArm(reader, arm, subject)))
  return grouped(reader, 'either', values, childByField(node, 'value')!)
}

function readArm(reader: Reader, arm: SyntaxNode, subject: StepIndex): StepIndex {
  let value = NO_STEP
  for (const part of arm.children) {
    if (part.field === 'pattern') {
      const guard = childByField(part, 'condition')
      bindPattern(reader, part.children[0], subject, true)
      if (guard) reader.walker.readExpression(reader, guard)
    } else if (part.named) {
      value = reader.walker.readExpression(reader, part)
    }
  }
  return value
}

export function readLoop(reader: Reader, node: SyntaxNode): void {
  const { locals, walker } = reader
  const mark = locals.mark()
  const pattern = childByField(node, 'pattern')
  const head = walker.readExpression(reader, childByField(node, pattern ? 'value' : 'condition')!)
  locals.inBranch(() => {
    if (pattern) {
      bindPattern(
        reader,
        pattern,
        derived(reader, 'element', head, childByType(node, 'in')!),
        false,
      )
    }
    walker.readExpression(reader, childByField(node, 'body')!)
  })
  locals.release(mark)
}
