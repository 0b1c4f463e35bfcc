/** An open watcher or timer would keep these processes from ending, and the tests would time out. */
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, linkPackages, repository, run } from '../../../../test/support/project.ts'

const CONFIG = `import sage from 'unplugin-sage/vite'\nexport default { plugins: [sage()] }`

function runTool(name: string, args: string[], files: Record<string, string>) {
  const root = createFolder({ ...SHOP, 'vite.config.mjs': CONFIG, ...files })
  linkPackages(root, 'unplugin-sage', 'vitest')
  return run(join(repository, 'node_modules/.bin', name), args, root)
}

test('Vitest imports the model, and ends by itself', async () => {
  const { status, stdout, stderr } = await runTool('vitest', ['run'], {
    'a.test.js': `import { expect, test } from 'vitest'
      import { Cart } from './${CART}'
      test('id', () => expect(Cart.id).toBe('shop::cart::Cart'))`,
  })

  expect(stdout).toContain('1 passed')
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})

test('a failing `vite build` ends with the frame', async () => {
  const { status, stderr } = await runTool('vite', ['build'], {
    'index.html': '',
    [CART]: LEAKY_CART,
  })

  expect(status).toBe(1)
  expect(stderr).toContain('--> architecture/shop/ui.sage:5:23')
})
