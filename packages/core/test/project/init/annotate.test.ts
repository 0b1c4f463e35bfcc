import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, writeFiles } from '../../../../../test/support/project.ts'
import { applyChanges } from '../../../src/project/init/index.ts'
import { adopt, CARGO, initPassing, plan, read, SHOP } from './support.ts'

type Case = [name: string, file: string, marked: string]

const F = '/** @sage crate::a::A::f */'

/** `«…»` marks what is added, and `§` the file's markers. */
test.for<Case>([
  ['a plain function', 'a.ts', '§«/** @sage crate::a::A::f */\n»export function f() {}'],
  ['a doc on one line', 'a.ts', '§/** Does. «@sage crate::a::A::f »*/\nexport function f() {}'],
  ['a tight doc', 'a.ts', '§/**Does« @sage crate::a::A::f »**/ export function f() {}'],
  ['an empty doc', 'a.ts', '§/** «@sage crate::a::A::f »*/\nexport function f() {}'],
  [
    'a long doc',
    'a.ts',
    '§/**\n * Does.\n * ```a``` b\n * @param x\n« * @sage crate::a::A::f\n» */\nexport function f() {}',
  ],
  [
    'a doc that ends in a supertype',
    'a.js',
    '§/**\n * Does.\n« * @sage crate::a::A::f\n» * @extends {B}\n * @implements {C}\n */\nexport function f() {}',
  ],
  [
    'the documented overload',
    'a.ts',
    '§export function f(): void\n/** Does. «@sage crate::a::A::f »*/\nexport function f(a: 1): void\nexport function f(a?: 1) {}',
  ],
  [
    'a shebang, a licence and a directive',
    'a.js',
    "#!/usr/bin/env node\n/*! Licence */\n'use client'\n§import 'b'\n«/** @sage crate::a::A::f */\n»export function f() {}",
  ],
  [
    'a pragma above the imports',
    'a.jsx',
    "/** @jsx h */\n§import 'b'\n«/** @sage crate::a::A::f */\n»export function f() {}",
  ],
  [
    'a comment for the next line',
    'a.ts',
    '// @ts-nocheck\n§«/** @sage crate::a::A::f */\n»// eslint-disable-next-line\n// @ts-expect-error\nexport function f() {}',
  ],
  ...[
    '/** @jsxImportSource preact */',
    // Vitest would take these two for its own if they named another environment.
    '/**\n * Tests in a page.\n * @jest-environment node\n */',
    '/** @some-new-tool on */',
    '/** @license MIT */',
    '/**! Kept */',
    '/* eslint-disable no-var */',
    '/* istanbul ignore file */',
    '// @vitest-environment node',
    '// @refresh reset',
    '/// <reference types="node" />',
  ].map((directive): Case => [directive, 'a.js', `${directive}\n§«${F}\n»export function f() {}`]),
  ...[
    '/** @ts-expect-error */',
    '/** @__NO_SIDE_EFFECTS__ */',
    '/** c8 ignore next */',
    '/** biome-ignore lint: why */',
    '/**\n * eslint-disable-next-line\n */',
    '/** prettier-ignore */\n// more',
  ].map((directive): Case => [directive, 'a.js', `§${directive}\n«${F} »export function f() {}`]),
  ...[
    '// nosemgrep\n',
    '// Fine here.\n// NOSONAR\n',
    '// @ts-ignore\n// Fine here.\n',
    '// Stryker disable next-line all\n',
    '/* eslint-disable-next-line a,\n  b */\n',
    '/* #__NO_SIDE_EFFECTS__ */ ',
    '/* v8 ignore next */ /* more */ ',
  ].map((directive): Case => [directive, 'a.js', `§«${F}\n»${directive}export function f() {}`]),
  [
    'a directive that trails the line above',
    'a.js',
    `§let a // eslint-disable-next-line\n«${F} »export function f() {}`,
  ],
  ['below a plain comment', 'a.js', `§// Some helpers\n«${F}\n»export function f() {}`],
  [
    'a directive for an import',
    'a.js',
    `§// @deno-types="b.d.ts"\nimport 'b'\n«${F}\n»export function f() {}`,
  ],
  [
    'a docblock that shares its line',
    'a.js',
    `/** @flow */«${['', '::a', '::a::A'].map((path) => ` /* @sage marker crate${path} */`).join('')}» import 'b'\n«${F}\n»export function f() {}`,
  ],
  [
    "a doc with a project's own tag and samples",
    'a.js',
    '§/**\n * We ignore `@ts-ignore`.\n * @note n\n * @example\n * @NgModule class B {}\n« * @sage crate::a::A::f\n» */\nexport function f() {}',
  ],
  [
    'Python directives',
    'a.py',
    '# A script.\n# type: ignore\n§«# @sage crate::a::A::f\n»# fmt: off\n# noinspection PyPep8\ndef f(): pass  # noqa',
  ],
  [
    'declarations that share a line',
    'a.ts',
    '§«/** @sage crate::a::A::f */\n»export const f = () => 1, «/** @sage crate::a::A::g */ »g = () => 2',
  ],
  [
    'a Python header and decorators',
    'a.py',
    '#!/usr/bin/python\n# coding: utf-8\n"""Doc.\n\nMore."""\n§import b\n«# @sage crate::a::A::f\n»@b.c\ndef f(): pass',
  ],
  [
    'Rust docs and attributes',
    'src/lib.rs',
    '//! Doc.\n#![no_std]\n§/// Does.\n«// @sage crate::lib::Lib::f\n»#[inline]\npub fn f() {} «/* @sage crate::lib::Lib::g */ »pub fn g() {}',
  ],
])('annotates %s', async ([, file, marked]) => {
  const [module, owner] = file.endsWith('.rs') ? ['lib', 'Lib'] : ['a', 'A']
  const markers = ['crate', `crate::${module}`, `crate::${module}::${owner}`]
    .map((path) => `${file.endsWith('.py') ? '#' : '//'} @sage marker ${path}\n`)
    .join('')

  for (const ending of ['\n', '\r\n']) {
    const before = `${marked.replace(/«[^»]*»|§/g, '')}\n`.replaceAll('\n', ending)
    const after = `${marked.replace('§', markers).replace(/[«»]/g, '')}\n`.replaceAll('\n', ending)
    const { root } = await adopt({ ...CARGO, [file]: before })
    expect(read(root, file)).toBe(after)
  }
})

test('annotates members above their decorators, and in a class on one line', async () => {
  const { root } = await adopt({
    ...SHOP,
    'a.ts': 'export class A {\n\t@log()\n\tm() {}\n}\nclass B { n() {} }',
  })
  expect(read(root, 'a.ts')).toContain(
    '\t/** @sage crate::a::A::m */\n\t@log()\n\tm() {}\n}\n/** @sage crate::a::B */\nclass B { /** @sage crate::a::B::n */ n() {} }',
  )
})

test.for<[string, (text: string) => Buffer]>([
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('keeps %s', async ([, encode]) => {
  const { root } = await adopt({
    ...SHOP,
    'a.js': encode("/** Café */\nexport class A { b = 'ÿü' }"),
  })
  const expected =
    "// @sage marker crate\n// @sage marker crate::a\n/** Café @sage crate::a::A */\nexport class A { b = 'ÿü' }"
  expect(readFileSync(join(root, 'a.js'))).toEqual(encode(expected))
})

test('keeps the mode of a file, and writes through no link', async () => {
  const outside = createFolder({ 'b.js': 'export class B {}' })
  const root = createFolder({ ...SHOP, 'a.js': 'export class A {}' })
  chmodSync(join(root, 'a.js'), 0o751)
  symlinkSync(join(outside, 'b.js'), join(root, 'b.js'))
  await initPassing(root)

  expect(statSync(join(root, 'a.js')).mode & 0o777).toBe(0o751)
  expect(read(outside, 'b.js')).toBe('export class B {}')
})

test('leaves a function that cannot take an annotation as a helper', async () => {
  const { clauses, draft } = await adopt({
    ...SHOP,
    'a.ts': `export function f() { g() }
      /**
       * \`\`\`ts
       * a sample that never ends
       */
      export function g() { h() }
      export function h() {}`,
  })
  expect(clauses).toEqual({ 'shop::a::A::f': ['crate::a::A::h'], 'shop::a::A::h': [] })
  expect(draft.leftOut).toMatchObject([{ file: 'a.ts', symbol: { name: 'g' } }])
})

test.for([
  '/** Does. @__NO_SIDE_EFFECTS__ */\nexport function f() {}',
  '/** @flow\n * @param {string} a */\nexport function f(a) {}',
])('neither edits nor hides a doc that is a directive too: %s', async (code) => {
  const { root, ids, draft } = await adopt({ ...SHOP, 'a.js': `${code}\nexport function g() {}` })
  expect(read(root, 'a.js').replace(/\/\/ @sage marker.*\n/g, '')).toContain(code)
  expect(ids).toEqual(['shop::a::A::g'])
  expect(draft.leftOut).toMatchObject([{ symbol: { name: 'f' } }])
})

test("keeps a component's directives first, and before their script", async () => {
  const script = '<!-- svelte-ignore a -->\n<script>\nfunction f() {}\n</script>\n'
  const { root } = await adopt({ ...SHOP, 'A.svelte': `<!-- @format -->\n${script}` })
  expect(read(root, 'A.svelte')).toMatch(
    /^<!-- @format -->\n(<!-- @sage marker .*\n)+<!-- svelte-ignore a -->\n<script>/,
  )
})

test('adds no second annotation to a faulty one', async () => {
  const code = '/** @sage typo */\nexport function f() {}\nexport function g() {}'
  const { sourceChanges } = await plan(createFolder({ ...SHOP, 'a.ts': code }))
  expect(sourceChanges[0].after).toContain('/** @sage typo */\nexport function f')
})

test('writes nothing if a file has changed meanwhile', async () => {
  const root = createFolder({ ...SHOP, 'a.ts': 'export class A {}' })
  const { modelChanges, sourceChanges } = await plan(root)
  writeFiles(root, { 'a.ts': 'export class Edited {}' })

  await expect(applyChanges(root, [...modelChanges, ...sourceChanges])).rejects.toThrow(
    'a.ts has just changed',
  )
  expect(existsSync(join(root, 'architecture'))).toBe(false)
})

test('takes back what it wrote if a later file cannot be written', async () => {
  const root = createFolder({ 'a.ts': 'old', blocked: 'a file' })
  mkdirSync(join(root, 'kept'))
  const changes = [
    { file: 'kept/new/one', after: '1' },
    { file: 'kept/new/two', after: '2' },
    { file: 'a.ts', before: 'old', after: 'new' },
    { file: 'blocked/b', after: '3' },
  ]

  await expect(applyChanges(root, changes)).rejects.toThrow('blocked/b cannot be written')
  expect(read(root, 'a.ts')).toBe('old')
  expect([existsSync(join(root, 'kept')), existsSync(join(root, 'kept/new'))]).toEqual([
    true,
    false,
  ])
})

test('takes back what it renamed if a later rename fails', async () => {
  const root = createFolder({ 'a.ts': 'old' })
  const changes = [
    { file: 'a.ts', before: 'old', after: 'new' },
    { file: 'b/c', after: 'new' },
    { file: 'd', after: 'a file, where staging the next makes a folder' },
    { file: 'd/e', after: 'new' },
  ]

  await expect(applyChanges(root, changes)).rejects.toThrow('d cannot be written')
  expect([readdirSync(root), read(root, 'a.ts')]).toEqual([['a.ts'], 'old'])
})
