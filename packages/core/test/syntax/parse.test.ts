import { expect, test } from 'vitest'
import { parseFile } from '../../src/syntax/index.ts'

const parse = (body: string) => parseFile('m.sage', `module crate::m;\n${body}`)
const inEnvelope = (clauses: string) =>
  `class A { """a""" fn f() -> u32 { """f""" envelope { ${clauses} } } }`

test('the tree keeps order, kinds, ranges and verbatim prose', () => {
  const { tree, source } = parse(`context C { """ a\r\n \\n "b" """
    query q() -> (u32) { """""" abstract; } state s: u32; }`)
  const [context] = tree!.declarations

  expect(context).toMatchObject({
    kind: 'context',
    prose: { text: ' a\r\n \\n "b" ' },
    members: [
      { kind: 'query', result: { kind: 'tuple' }, prose: { text: '' }, body: { kind: 'abstract' } },
      { kind: 'state', name: { text: 's' } },
    ],
  })
  expect(source.slice(context.name)).toBe('C')
  expect(source.slice(context)).toMatch(/^context C.*; }$/s)
})

test('the first prose is the container’s, and the shapes of variants stay distinct', () => {
  const { tree } = parse('enum E { """e""" A, B(), C {}, D { """d""" """x""" x: u32 } }')

  expect(tree!.declarations[0]).toMatchObject({
    prose: { text: 'e' },
    variants: [
      { kind: 'unit', prose: null },
      { kind: 'tuple', elements: [] },
      { kind: 'named', fields: [] },
      { kind: 'named', prose: { text: 'd' }, fields: [{ prose: { text: 'x' } }] },
    ],
  })
})

test.for([
  ['class A { “““a””” }', '“', 'curly quotes'],
  ['class B extends A { """b""" }', 'A', '`crate::m::A`'],
  ['class A { """a""" fn f(x: u32) -> u32 {} }', '(x: u32)', 'no parameters'],
  ['struct S { a: u32[] }', '[', '`Vec<T>`'],
  ['struct S { a: Vec<u32 }', '}', 'expected `,` or `>`'],
  ['struct S {\u200b}', '\u200b', 'U+200B'],
  ['<<<<<<< HEAD', '<<<<<<<', 'merge conflict'],
  ['struct S { a: u32\n<<<<<<< HEAD\n}', '<<<<<<<', 'merge conflict'],
  ['class A\n<<<<<<< HEAD\n{}', '<<<<<<<', 'merge conflict'],
  [inEnvelope('forbid transitive crate::m::A::*;'), '*', 'no wildcards'],
  [inEnvelope('forbids crate::m::A::f;'), 'forbids', 'did you mean `forbid`?'],
  [inEnvelope('invokes this.f();'), 'this', 'did you mean `self`?'],
])('explains %s', ([body, words, advice]) => {
  const { diagnostics, source } = parse(body)
  const [{ line, column, endColumn, message, help }] = diagnostics

  expect(source.line(line!)!.slice(column! - 1, endColumn! - 1)).toBe(words)
  expect(`${message} ${help}`).toContain(advice)
})

test.for(['\n', '\r\n', '\r'])('a missing semicolon is reported where it belongs: %j', (end) => {
  const lines = ['class A { """a"""', '  input a: u32 // note', '', '  input b: u32; }']
  const { diagnostics } = parse(lines.join(end))

  expect(diagnostics).toMatchObject([{ line: 3, column: 15, help: 'add `;`' }])
})

test('a SageMath script is told apart', () => {
  const { diagnostics } = parseFile('ring.sage', '# Rings\nR.<x> = QQ[]\nprint(x)')

  expect(diagnostics[0].message).toContain('SageMath')
})

test.for([
  ['Vec<', '>'],
  ['(', ')'],
])('types nest 256 deep in %s%s, and no deeper', ([open, close]) => {
  const codesAt = (depth: number) => {
    const type = `${open.repeat(depth)}u32${close.repeat(depth)}`
    return parse(`struct S { a: ${type}, b: ${type} }`).diagnostics.map(({ code }) => code)
  }

  expect(codesAt(256)).toEqual([])
  expect(codesAt(257)).toEqual(['limits'])
  expect(codesAt(200_000)).toEqual(['limits'])
})
