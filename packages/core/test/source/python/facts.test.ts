import { expect, test } from 'vitest'
import { factsOf } from './support.ts'

const FLAGS = ['hasBody', 'exported', 'static', 'factory', 'wrapsFunction'] as const

function outline(text: string) {
  return factsOf(text).symbols.map((symbol) => {
    const name = symbol.owner ? `${symbol.owner}::${symbol.name}` : symbol.name
    return [symbol.kind, name, ...FLAGS.filter((flag) => symbol[flag])].join(' ')
  })
}

test('symbols have their kinds, owners and flags', () => {
  expect(
    outline(`
__all__ = ["_listed"]
_listed = _hidden = 1
cached = memo(lambda: 1)
type Id = int
Name: TypeAlias = str
class Color(enum.Enum): ...
class Store(Protocol):
    def put(self): ...
class Base(ABC):
    size: int
    def __init__(self):
        self.size = self._cache = local = 0
        self.title = ""
    @property
    def title(self): return 1
    @title.setter
    def title(self, value): pass
    @staticmethod
    def _make(): pass
    @abstractmethod
    def run(self): """Runs."""
def create():
    def load(): pass
    def helper(): pass
    return {"load": load}
def build():
    class Local: ...
    return Local()
`),
  ).toEqual([
    'variable __all__ exported',
    'variable _listed exported',
    'variable _hidden',
    'variable cached exported wrapsFunction',
    'type alias Id exported',
    'type alias Name exported',
    'enum Color exported',
    'interface Store exported',
    'method Store::put exported',
    'abstract class Base exported',
    'field Base::size exported',
    'constructor Base::__init__ hasBody exported',
    'field Base::_cache',
    'getter Base::title hasBody exported',
    'setter Base::title hasBody exported',
    'method Base::_make hasBody static',
    'method Base::run exported',
    'function create hasBody exported factory',
    'function create::load hasBody exported',
    'function helper hasBody',
    'function build hasBody exported factory',
    'class Local',
  ])
})

test.for(['\n', '\r\n', '\r'])('a symbol spans its decorators and code (%j)', (end) => {
  const text = `class A:
    @wrap
    async def größe(self):
        """First.

        @sage crate::not::A::tag
          Indented.
        """
        return "😀", run()
        # Not part of it.
`
  const { symbols, calls, annotations } = factsOf(text.replaceAll('\n', end))

  expect(symbols[1]).toMatchObject({ parent: 0, line: 3, column: 15, endColumn: 20 })
  expect(symbols[1]).toMatchObject({ startLine: 2, startColumn: 5, endLine: 9 })
  expect(symbols[1]).toMatchObject({ doc: 'First.\n\n  Indented.', docLine: 4 })
  expect(calls[1]).toMatchObject({ name: 'run', line: 9, column: 22, endColumn: 25 })
  expect(annotations).toEqual([])
})

test('calls have their caller, kind and receiver', () => {
  const { calls, symbols } = factsOf(`
class small: ...
def Big(): ...
cached = memo(lambda: inside())
class A:
    @wrap
    def run(self, other):
        self.one(self.two, other, 1)
        super().three(lambda: small())
        self.part.four(Big(), Imported())
        def inner(): self.five()
    def swap(self, other):
        self = other
        self.six()
`)
  const summary = calls.map(({ name, kind, from, onSelf }) =>
    [symbols[from].name, kind, name, ...(onSelf ? ['on self'] : [])].join(' '),
  )

  expect(summary).toEqual([
    'cached call memo',
    'cached call inside',
    'A call wrap',
    'run call one on self',
    'run reference two on self',
    'run call super',
    'run call three on self',
    'run construct small',
    'run call four',
    'run call Big',
    'run construct Imported',
    'inner call five on self',
    'swap call six',
  ])
})

test('fields of the receiver are read, unless they are only assigned or called', () => {
  const { fieldReads } = factsOf(`
class A:
    def run(this, other):
        this.written = this.one + other.foreign
        this.two += 1
        this.method(f"{this.three}")
        this.four.inner = this.five[0] = [this.six for _ in ()]
        [this.shadowed for this in other]
`)

  expect(fieldReads.map(({ name }) => name).join(' ')).toBe('one two three four five six')
  expect(fieldReads[0]).toMatchObject({ from: 1, line: 4, column: 29 })
})

test('types are used in signatures, fields and bases', () => {
  const { typeUses, symbols } = factsOf(`
class A(lib.Base[T], metaclass=Meta):
    field: Optional["B"]
    def run(self, a: "dict[K, V] | None", b: Literal["C"] = "D") -> Annotated[E, "F"]:
        self.made: G = 1
        local: H = 1  # I
`)

  expect(typeUses.map(({ name, role, from }) => `${symbols[from].name} ${role} ${name}`)).toEqual([
    'A supertype Base',
    'A supertype T',
    'field field Optional',
    'field field B',
    'run param dict',
    'run param K',
    'run param V',
    'run param Literal',
    'run return Annotated',
    'run return E',
    'made field G',
  ])
  expect(typeUses[6]).toMatchObject({ line: 4, column: 31, endColumn: 32 })
})

test('imports keep their specifier and names', () => {
  const { imports } = factsOf(`
from __future__ import annotations
import a.b as c, d
if typing.TYPE_CHECKING:
    from ..e import (f as g, h)
else:
    from . import *
`)

  expect(imports).toMatchObject([
    { name: '__future__', names: ['annotations'] },
    { name: 'a.b', names: ['*'], line: 3, column: 8, endColumn: 11 },
    { name: 'd', names: ['*'] },
    { name: '..e', names: ['f', 'h'], typeOnly: true },
    { name: '.', names: ['*'] },
  ])
  expect(imports.filter(({ typeOnly }) => typeOnly)).toHaveLength(1)
})

test('a file that does not parse has its error and nothing else', () => {
  const facts = factsOf('def fine(): pass\ndef broken(:\n    pass\n')

  expect(facts.error).toMatchObject({ line: 2 })
  expect(facts.symbols).toEqual([])
})

test('an import is erased in exactly the branches that only a type checker enters', () => {
  const { imports } = factsOf(`
from typing import TYPE_CHECKING as TYPING
if TYPING:
    import erased
elif ready:
    import kept
if not (t.TYPE_CHECKING):
    import kept
else:
    import erased
if old:
    import kept
elif TYPING and new:
    import erased
if not TYPING and new:
    import kept
else:
    import kept
if TYPING or new:
    import kept
`)

  expect(imports).toHaveLength(10)
  for (const { name, typeOnly = false } of imports) expect(typeOnly).toBe(name === 'erased')
})
