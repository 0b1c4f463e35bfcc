import { expect, test } from 'vitest'
import { commentTags, docText, LineMap, ruleComment } from '../../../src/source/shared/index.ts'

const tagsOf = (comment: string) => commentTags(comment, 0, new LineMap(comment))

test.for<[string, string[]]>([
  ['/** @sage crate::a */', ['item crate::a']],
  ['/**@sage crate::a**/', ['item crate::a']],
  ['/// @sage marker crate::a', ['marker crate::a']],
  ['# @sage test a.b', ['test a.b']],
  ['// @sage tests::a', ['item tests::a']],
  ['/** @sage */', ['item ']],
  ['/** @sage two words */', ['item two words']],
  ['/** The total. @sage crate::a */', ['item crate::a']],
  ['/** @internal @sage crate::a @deprecated */', ['item crate::a']],
  ['/** @sage crate::a @sage crate::b */', ['item crate::a', 'item crate::b']],
  ['/** Put @sage before a class. */', []],
  ['/** @param a what @sage reads */', []],
  ['// as in @sage crate::a', []],
  ['// @sage/runtime', []],
  ['/** me@sage crate::a */', []],
  ['/**\n * ```\n * @sage crate::a\n * ```\n * @sage crate::b\n */', ['item crate::b']],
  ['/**\n * ```a``` is a span\n * @sage crate::a\n */', ['item crate::a']],
])('finds the tags of %j', ([comment, expected]) => {
  expect(tagsOf(comment).map(({ kind, text }) => `${kind} ${text}`)).toEqual(expected)
})

test.for(['\n', '\r\n', '\r'])('places a tag after the line end %j', (end) => {
  expect(tagsOf(`/** é😀${end} * @sage crate  ${end} */`)).toMatchObject([
    { line: 2, column: 4, endColumn: 15 },
  ])
})

test.for([
  ['// {anchor}`a.b` <<', '{anchor}`a.b` <<'],
  ['# see {spec}`a.b` ', 'see {spec}`a.b`'],
  ['// >>', '>>'],
  ['// a >> b', undefined],
  ['/* {anchor}`a.b` */', undefined],
])('reads %j as the rule comment %j', ([comment, text]) => {
  expect(ruleComment(comment!, 0, new LineMap(comment!))?.text).toBe(text)
})

test.for([
  ['/**\n * One.\n *\n *   Two.\n * @sage crate::a\n */', 'One.\n\n  Two.'],
  ['/** One. @sage crate::a */', 'One.'],
  ['/// One.\n  /// Two.', 'One.\nTwo.'],
  ['/** @sage crate::a */', undefined],
])('reads the prose of %j', ([comment, prose]) => {
  expect(docText(comment!)).toBe(prose)
})
