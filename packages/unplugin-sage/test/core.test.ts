import { check, loadProject, parse } from 'unplugin-sage/core'
import { expect, test } from 'vitest'
import { CART, FORBIDDEN_PATH, LEAKY_CART, SHOP } from '../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../test/support/project.ts'

test('parse gives a tree or diagnostics', () => {
  expect(parse(SHOP[CART]).tree?.declarations).toMatchObject([{ name: { text: 'Cart' } }])
  expect(parse('class', 'a.sage')).toMatchObject({ tree: null, diagnostics: [{ file: 'a.sage' }] })
})

test('check takes texts, with Windows separators too', () => {
  const files = Object.entries(SHOP).map(([file, text]) => [file.replaceAll('/', '\\'), text])
  const valid = check(Object.fromEntries(files))
  expect(Object.keys(valid.contracts!)).toEqual(FORBIDDEN_PATH.toSorted())

  const invalid = check({ ...SHOP, [CART]: LEAKY_CART })
  expect(invalid).toMatchObject({ passed: false, contracts: null })
  expect(invalid.format()).toContain('architecture/shop/ui.sage:5:23')
})

test('a project checks its files as they are now', async () => {
  const root = createFolder(SHOP)
  const project = loadProject({ root })
  expect(await project.check()).toMatchObject({ passed: true, results: { model: 'passed' } })

  writeFiles(root, { [CART]: LEAKY_CART })
  expect((await project.check()).diagnostics).toMatchObject([{ path: FORBIDDEN_PATH }])
})
