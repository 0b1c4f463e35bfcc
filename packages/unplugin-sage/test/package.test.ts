import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { repository } from '../../../test/support/project.ts'

const PACKAGE = 'packages/unplugin-sage'
const manifestOf = (folder: string) =>
  JSON.parse(readFileSync(join(repository, folder, 'package.json'), 'utf8'))

test('the root manifest, which a git install gets, agrees with the package’s', () => {
  const [root, inner] = [manifestOf('.'), manifestOf(PACKAGE)]
  const relocated = JSON.parse(JSON.stringify(root).replaceAll(`${PACKAGE}/`, ''))

  const sorted = (value: unknown) => (Array.isArray(value) ? value.toSorted() : value)

  const entries = ['name', 'version', 'engines', 'exports', 'bin', 'files']
  for (const key of [...entries, 'dependencies', 'peerDependencies', 'peerDependenciesMeta']) {
    expect(sorted(relocated[key]), key).toEqual(sorted(inner[key]))
  }
  expect(inner.dependencies).toMatchObject(manifestOf('packages/core').dependencies)
})
