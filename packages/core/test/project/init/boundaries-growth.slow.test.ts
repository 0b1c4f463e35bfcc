import { expect, test } from 'vitest'
import { createFolder } from '../../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../../test/support/steps.ts'

// Only the largest folders of `src` are ordered, so that size is well past their number.
test.each([
  ['src/features', 80],
  ['src', 200],
])('drafting boundaries is linear in the folders of %s', (home, least) =>
  expectLinear(least, async (size) => {
    const files = Array.from({ length: size }, (_, at) => [
      [
        `${home}/f${at}/view.ts`,
        "import { load } from './api'\nexport const show = () => load()\n",
      ],
      [
        `${home}/f${at}/api.ts`,
        `import '../f${at >> 1}/kinds'\nexport const load = () => fetch('/')\n`,
      ],
      [`${home}/f${at}/kinds.ts`, 'export {}\n'],
    ])
    const root = createFolder(Object.fromEntries(files.flat()))
    const { stdout, steps } = await sageCounting(root, 'init', '--boundaries', '--dry-run')
    expect(stdout).toContain('layers view > api > kinds')
    return steps
  }),
)
