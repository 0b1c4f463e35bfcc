import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import oniguruma from 'vscode-oniguruma'
import textmate from 'vscode-textmate'
import { repository } from '../../../test/support/project.ts'
import { parseFile } from '../../core/src/syntax/index.ts'

const read = (path: string) => readFileSync(path, 'utf8')
const { resolve } = createRequire(import.meta.url)

await oniguruma.loadWASM(readFileSync(resolve('vscode-oniguruma/release/onig.wasm')))
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: load })
const grammar = (await registry.loadGrammar('source.sage'))!

async function load() {
  const path = resolve('unplugin-sage/sage.tmLanguage.json')
  return textmate.parseRawGrammar(read(path), path)
}

/** Each token with its innermost scope, and whether all that was opened is closed at the end. */
function tokenize(text: string) {
  const tokens: { text: string; scope: string }[] = []
  let stack = textmate.INITIAL
  for (const line of text.split('\n')) {
    const result = grammar.tokenizeLine(line, stack)
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const scope = scopes.at(-1)!.replace(/\.sage$/, '')
      tokens.push({ text: line.slice(startIndex, endIndex), scope })
    }
    stack = result.ruleStack
  }
  return { tokens, isClosed: stack.depth === 1 }
}

const isKeyword = ({ scope }: { scope: string }) =>
  /^(?:storage|keyword\.control|variable\.language)/.test(scope)
const keywordsIn = (text: string) =>
  tokenize(text)
    .tokens.filter(isKeyword)
    .map((token) => token.text)

const peggy = read(join(repository, 'packages/core/src/syntax/grammar.peggy'))
const KEYWORDS = peggy.match(/(?<== @")\w+(?=" !)/g)!

const playground = join(repository, 'playground/architecture')
const MODELS = readdirSync(playground, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.sage'),
)

/** Every construct, with `name` wherever a name can stand. */
const everyConstruct = (name: string) => `
crate ${name} { """p""" depends $${name}; module ${name}; }
abstract class ${name} extends crate::${name}::${name} {
  """p"""
  identity ${name}: ${name}; input ${name}: Vec<(${name}, $${name}::${name})>;
  override query ${name}() -> ${name} { """p""" abstract; }
  fn ${name}() -> (${name},) {
    """p"""
    envelope {
      reads self.${name}; creates ${name}: crate::${name};
      invokes self.${name}(); forbid transitive crate::${name}::${name};
    }
  }
}
context ${name} { """p""" state ${name}: ${name}; }
struct ${name}<${name}> { ${name}: Option<${name}>, """p""" ${name}: ${name} }
enum ${name} { ${name} """p""", ${name}(${name}), ${name} { ${name}: ${name} }, ${name} }
type ${name} """p"""; type ${name} { """p""" }
`

/** Every clause and atom, with `name` for each part, boundary and unit. */
const everyClause = (name: string) => `
part ${name} = each "a/*" in (fn "f", class "C") except ${name}, $${name}::${name} """p""";
boundary ${name} {
  """p"""
  ${name} never imports ${name} ignoring types; only ${name} loads extends "B", decorated "D";
  (${name}) calls only package "p", global "g"; ${name} reaches effect time only through ${name};
  layers ${name} > ${name}; independent ${name}; acyclic ${name};
  ${name} exposes "a", "b"; ${name} belongs to ${name};
}
`
/** They begin an atom or a clause, so no part has such a name. */
const RESERVED =
  /^(?:each|fn|class|extends|decorated|package|global|effect|only|layers|independent|acyclic)$/

test('every keyword of the parser gets a keyword’s scope', () => {
  expect(KEYWORDS.length).toBeGreaterThan(20)
  expect(new Set([everyConstruct('x'), everyClause('x')].flatMap(keywordsIn))).toEqual(
    new Set(KEYWORDS),
  )
})

test.for(KEYWORDS)('`%s` is no keyword where it is a name', (keyword) => {
  expect(parseFile('crate.sage', everyConstruct(keyword)).diagnostics).toEqual([])
  expect(keywordsIn(everyConstruct(keyword))).toEqual(keywordsIn(everyConstruct('x')))
})

test.for(KEYWORDS.filter((word) => !RESERVED.test(word)))('`%s` may name a part', (keyword) => {
  expect(parseFile('rules.sage', everyClause(keyword)).diagnostics).toEqual([])
  expect(keywordsIn(everyClause(keyword))).toEqual(keywordsIn(everyClause('x')))
})

test.for([
  ['line breaks', '\n'],
  ['comments', ' // class """ {\n'],
  ['tabs', '\t'],
])('%s between the words change no keyword', ([, space]) => {
  for (const text of [everyConstruct('x'), everyClause('x')]) {
    expect(keywordsIn(text.replaceAll(' ', space))).toEqual(keywordsIn(text))
  }
})

test.for(MODELS)('every word of the playground’s %s has a scope', (file) => {
  const { tokens, isClosed } = tokenize(read(join(playground, file)))

  expect(tokens.filter(({ text, scope }) => scope === 'source' && /\w/.test(text))).toEqual([])
  expect(isClosed).toBe(true)
})

test.for([
  ['type T """a // b""";', 'a // b', 'string.quoted.triple'],
  ['type T """"""; type U """ "" " \\""";', 'U', 'entity.name.type'],
  ['// """\ntype T """a""";', 'T', 'entity.name.type'],
  ['type T """\n} class A {\n""";', '} class A {', 'string.quoted.triple'],
  ['type T """{anchor}`a.b` c""";', '`a.b`', 'constant.other.rule'],
  ['type T """{spec}`a"""; // `', '// `', 'comment.line.double-slash'],
  ['module crate::cart;', 'cart', 'entity.name.namespace'],
  ['struct S { a: Vec<u32>, b: Strings }', 'Strings', 'entity.name.type'],
  ['struct S { a: (u32, bool), b: u32 }', 'bool', 'support.type'],
  ['struct S { a: (u32, bool), b: u32 }', 'b', 'variable.other.property'],
  ['enum E { A(u32), B }', 'B', 'variable.other.enummember'],
  ['class A { fn f() -> () { envelope { invokes $x::B::g(); } } }', 'g', 'entity.name.function'],
  ['class A { fn f() -> () { envelope { reads self.x } } } struct S {}', 'struct', 'storage.type'],
  ['struct S { a: Vec<u32 } struct T {}', 'T', 'entity.name.type'],
  ['part a = "src/**//{b,c};";', '"src/**//{b,c};"', 'string.quoted.double'],
  ['part a = "" """b""";', 'b', 'string.quoted.triple'],
  ['part a = all except tests;', 'tests', 'support.constant.set'],
  ['part a = allies;', 'allies', 'entity.name.type.part'],
  ['part a = $fn::each;', 'each', 'entity.name.type'],
  ['boundary b { acyclic "src" } part c = b;', 'part', 'storage.type.part'],
])('in %j, %j is a %s', ([text, words, scope]) => {
  const { tokens, isClosed } = tokenize(text)

  expect(tokens.find((token) => token.text === words)?.scope).toBe(scope)
  expect(isClosed).toBe(true)
})
