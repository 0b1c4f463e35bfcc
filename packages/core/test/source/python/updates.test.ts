import { expect, test } from 'vitest'
import { relinkedBy } from './relinked.ts'

const LIB = 'class A:\n  def go(self): pass\n  def make(self) -> A: pass\n'
const MAIN = 'from lib import *\nA().make().go()\nwanted()\n'

test.for([
  ['a comment', `# note\n${LIB}`],
  ['a body', LIB.replace('pass', 'print(self.make().go())')],
  ['a last function that no other file names', `${LIB}def added(): added()`],
])('an edit of %s links only its file, and so does undoing it', ([, text]) => {
  const edits = [{ 'lib.py': text }, { 'lib.py': LIB }]

  expect(relinkedBy({ 'lib.py': LIB, 'main.py': MAIN }, edits)).toEqual([['lib.py'], ['lib.py']])
})

test.for([
  ['a result', LIB.replace('-> A', '-> int')],
  ['a method', `${LIB}  def more(self): pass`],
  ['the order of symbols', `def first(): pass\n${LIB}`],
  ['a function that another file names', `${LIB}def wanted(): pass`],
  ['an assignment from outside', `${LIB}A().go = print`],
  ['`__all__`', `${LIB}__all__ = []`],
])('an edit of %s links every file', ([, text]) => {
  expect(relinkedBy({ 'lib.py': LIB, 'main.py': MAIN }, [{ 'lib.py': text }])).toEqual([
    ['lib.py', 'main.py'],
  ])
})

test('a name that comes and goes is seen through many star imports', () => {
  const modules = Array.from({ length: 10 }, (_, at) => `m${at}`)
  const call = 'import barrel\nbarrel.added()\n'
  const texts = {
    ...Object.fromEntries(modules.map((name) => [`${name}.py`, ''])),
    'barrel.py': modules.map((name) => `from ${name} import *`).join('\n'),
    'm0.py': call,
  }
  const edits = [{ 'm0.py': `${call}def added(): pass` }, { 'm0.py': call }]

  expect(relinkedBy(texts, edits)).toEqual([['m0.py'], ['m0.py']])
})

test('a body that enters a cycle elsewhere links every file', () => {
  const texts = {
    'a.py': 'import b\ndef run(): pass',
    'b.py': `${LIB}class B:\n  def go(self): pass\nx = A()\ny = B()\nif c:\n  x = y\n  y = x`,
    'c.py': 'import b\nb.x.go()\nb.y.go()',
  }
  const edits = [{ 'a.py': 'import b\ndef run(): b.y.go()' }, { 'a.py': texts['a.py'] }]

  expect(relinkedBy(texts, edits)).toEqual([Object.keys(texts), Object.keys(texts)])
})
