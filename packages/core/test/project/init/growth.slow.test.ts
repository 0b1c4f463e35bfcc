import { expect, test } from 'vitest'
import { times } from '../../../../../test/support/hierarchies.ts'
import { createFolder, type Files, sage, writeFiles } from '../../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../../test/support/steps.ts'
import { read, SHOP } from './support.ts'

const filesIn = (folder: string, count: number): Files =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      `${folder}/f${at}.ts`,
      'export class C { run() {} }\n',
    ]),
  )

const SHAPES: Record<string, (size: number) => Files> = {
  'a long chain': (size) => ({
    'src/a.ts': `export class C0 { run() {} }\n${times(
      size,
      (at) =>
        `export class C${at + 1} extends C${at} { run() { super.run() } m${at}() { this.run() } }\n`,
    )}`,
  }),
  'many overrides': (size) => ({
    'src/a.ts': `export abstract class B { abstract run(): void; log() {} }\n${times(
      size,
      (at) =>
        `export class C${at} extends B { kids: B[] = []; run() { for (const kid of this.kids) kid.run(); this.log() } }\n`,
    )}`,
  }),
  'many modules': (size) => filesIn('src', size),
  'many namesakes in one module': (size) => filesIn('src/m', size),
}

async function stepsOf(root: string, ...flags: string[]) {
  const { status, steps } = await sageCounting(root, 'init', '--annotate', ...flags)
  expect(status).toBe(0)
  return steps
}

test.for(Object.keys(SHAPES))('drafting %s takes linear work', (shape) =>
  expectLinear(100, (size) => stepsOf(createFolder({ ...SHOP, ...SHAPES[shape](size) }))),
)

test.for(Object.keys(SHAPES))('a new method in each class of %s takes linear work', (shape) =>
  expectLinear(100, async (size) => {
    const files = SHAPES[shape](size)
    const root = createFolder({ ...SHOP, ...files })
    await sage(root, 'init', '--annotate')
    for (const file of Object.keys(files)) {
      const text = read(root, file).replace(/class (C\d*) .*?\{/g, '$& in$1() {}')
      writeFiles(root, { [file]: text })
    }
    return stepsOf(root, '--update')
  }),
)
