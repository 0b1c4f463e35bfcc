import { describe, expect, test } from 'vitest'
import type { Node } from 'web-tree-sitter'
import { loadParser } from '../../../src/host/parsers/tree-sitter.ts'
import {
  readTree,
  type SyntaxNode,
  treeSitterMemory,
} from '../../../src/source/tree-sitter/index.ts'

const parsers = { python: await loadParser('python'), rust: await loadParser('rust') }
const wide = ' '.repeat(300)

const SAMPLES = {
  python: `# größe 😀
from . import (a as b,  # between
    c)
@wrap(1)
class A[T](Base, metaclass=M):
    """Doc ${wide}."""
    async def run(self, x: list[int] | None = None, *rest) -> "A":\r
        with a as b, c:${wide}print(f"{x!r:>{width}} 😀", *x.y())
        total = [i for i in x if i not in y] + \\
            (lambda z: z)(1)
        match x:
            case A(b=[c, *d]) | None: pass
${'\n'.repeat(40)}# last`,
  rust: `//! größe 😀
use crate::{a as b, /* between */ c::*};
/// Doc ${wide}.
#[derive(Debug)]
pub struct A<'a, T: ?Sized> { field: &'a Option<T> }
impl<T> Trait for A<'_, T> where T: Clone {\r
    fn run(&self) -> u8 {${wide}assert!(self.go::<u8>(r#"😀"#), "{}", 1); // after
        match x { A { field, .. } if y => |z| z + 1, _ => 0 }
    }
}${'\n'.repeat(40)}// last`,
}

/** The same tree, through tree-sitter's public interface. */
function expectedNode(node: Node, field: string, extras: SyntaxNode[]): SyntaxNode {
  const children: SyntaxNode[] = []
  for (const [index, child] of node.children.entries()) {
    const copy = expectedNode(child, node.fieldNameForChild(index) ?? '', extras)
    ;(child.isExtra ? extras : children).push(copy)
  }
  const { type, isNamed: named, startIndex: start, endIndex: end } = node
  return { type, field, named, start, end, children }
}

describe.for(['python', 'rust'] as const)('%s', (grammar) => {
  const parser = parsers[grammar]

  test.for([SAMPLES[grammar], '', '\n\n'])('every node equals tree-sitter’s own (%#)', (text) => {
    const extras: SyntaxNode[] = []
    const root = expectedNode(parser.parse(text)!.rootNode, '', extras)

    expect(readTree(parser, text)).toEqual({ root, extras })
  })
})

test('a tree that makes the memory grow is read whole', () => {
  const tree = readTree(parsers.python, 'a.b(c)\n'.repeat(60_000))

  expect('root' in tree && tree.root.children.length).toBe(60_000)
})

test('the first syntax error is placed in UTF-16 columns', () => {
  expect(readTree(parsers.rust, 'fn a() {\n  let x = "😀"\n  let y = 1;\n}\nfn (')).toEqual({
    error: { message: 'Expected `;`', line: 2, column: 15 },
  })
})

test('loading a grammar again takes no more memory', async () => {
  await loadParser('rust')
  const before = treeSitterMemory().buffer.byteLength
  for (let count = 0; count < 100; count++) await loadParser('rust')

  expect(treeSitterMemory().buffer.byteLength).toBe(before)
})

test('a character may straddle two chunks of the text', async () => {
  const parser = await loadParser('python')
  for (const margin of ['', ' ']) {
    const tree = readTree(parser, `a${margin}=${'𐐀'.repeat(6000)}`)
    expect(tree).toHaveProperty('root.end', 12_002 + margin.length)
  }
})
