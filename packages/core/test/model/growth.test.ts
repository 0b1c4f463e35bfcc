import { expect, test } from 'vitest'
import { abstractMethod, below, times } from '../../../../test/support/hierarchies.ts'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../test/support/steps.ts'

test.for<[string, (at: number) => string, string]>([
  [
    'an incomplete class',
    (at) =>
      `abstract ${classOf(`C${at}${below(at)}`, abstractMethod(`m${at}`))}` +
      classOf(
        `Leaf${at} extends crate::m::C${at}`,
        at > 0 ? `override${method(`m${at - 1}`)}` : '',
      ),
    '`m9`, `m7`, `m6`, `m5`, `m4` and 4 more',
  ],
  [
    'a clause that names a whole class',
    (at) => classOf(`C${at}${below(at)}`, method(`m${at}`, `invokes crate::m::C${at}()`)),
    '`m9`, `m8`, `m7`, `m6`, `m5` and 5 more',
  ],
])('%s at each level of a deep hierarchy takes linear work', ([, level, listed]) =>
  expectLinear(200, async (size) => {
    const root = createFolder(crateOf('app', { m: times(size, level) }))
    const { stdout, steps } = await sageCounting(root, 'check')
    expect(stdout).toContain(listed)
    return steps
  }),
)
