import { expect, test } from 'vitest'
import { dependencyKindOf } from '../../src/graph/index.ts'
import type { CodeGraph, LanguageName } from '../../src/source/index.ts'

function kindsOf(language: LanguageName, manifests: Record<string, string>, names: string): string {
  const graph = {
    files: new Map([['app/src/main', { facts: { language } }]]),
    manifests: new Map(Object.entries(manifests)),
  } as unknown as CodeGraph
  return names
    .split(' ')
    .map((name) => dependencyKindOf(graph, 'app/src/main', { kind: 'package', path: [name] }))
    .join(' ')
}

test('the nearest package.json that lists a package decides', () => {
  const manifests = {
    'package.json': '{"dependencies":{"a":"1"},"devDependencies":{"b":"1","@types/c__d":"1"}}',
    'app/package.json': '{"peerDependencies":{"b":"1"}}',
  }
  expect(kindsOf('typescript', manifests, 'a b @c/d e')).toBe(
    'runtime runtime development unlisted',
  )
})

test("a crate has only its own manifest's dependencies", () => {
  const manifests = {
    'Cargo.toml': '[dependencies]\nouter = "1"',
    'app/Cargo.toml': '[dependencies]\na-b = { package = "c" }\n[build-dependencies]\ncc = "1"',
  }
  expect(kindsOf('rust', manifests, 'a_b cc outer')).toBe('runtime development unlisted')
})

test("Poetry's groups are for development", () => {
  const text =
    '[tool.poetry.dependencies]\nPyJWT = "1"\n[tool.poetry.group.a.dependencies]\nruff = "1"'
  expect(kindsOf('python', { 'pyproject.toml': text }, 'jwt ruff numpy')).toBe(
    'runtime development unlisted',
  )
})

test('what cannot be known counts as a runtime dependency', () => {
  expect(kindsOf('python', { 'pyproject.toml': '[project]\nname = "a"' }, 'b')).toBe('runtime')
  expect(kindsOf('typescript', { 'package.json': '{' }, 'b')).toBe('runtime')
  expect(kindsOf('typescript', {}, 'b')).toBe('runtime')
})
