import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CART, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, sage, sageBin } from '../../../../test/support/project.ts'

const FILES = {
  'sage.config.json': '{}',
  'src/a.ts': 'export function save() {}\nfunction b() { save() }\nfunction c() { b() }\n',
  'lib/d.ts': "import { save } from '../src/a'\nsave()\n",
}

test('arguments are one JSON object, or words', async () => {
  const root = createFolder(FILES)
  const [json, words, question] = await Promise.all([
    sage(root, 'query', 'trace_callers', '{ "symbol": "save", "depth": 1 }'),
    sage(root, 'query', 'trace_callers', 'save', 'depth=1'),
    sage(root, 'query', 'explore', 'what', 'is', 'saved?', 'budget=1000'),
  ])

  expect(json).toMatchObject({ status: 0, stderr: '' })
  expect(json.stdout).toContain('callers: 2 resolved, 0 via ambiguous')
  expect(words).toEqual(json)
  expect(question.stdout).toContain('1\texport function save() {}')
})

test('JSON has the same answer, with paths from the working folder', async () => {
  const folder = join(createFolder(FILES), 'src')
  const { stdout } = await sage(folder, 'query', 'find_callers', 'a.ts:1', '--format', 'json')

  expect(JSON.parse(stdout).matches.items).toMatchObject([
    {
      symbol: { name: 'save', kind: 'function', file: 'a.ts', line: 1 },
      calls: {
        resolved: 2,
        viaAmbiguous: 0,
        items: [
          { file: '../lib/d.ts', line: 2 },
          { file: 'a.ts', line: 2 },
        ],
      },
    },
  ])
})

test.for([
  [['query', 'find_callers', '{symbol: save}'], 'the arguments are not JSON'],
  [['query', 'find_callers', 'save', 'now'], 'write `find_callers SYMBOL [file=] [limit=50]`'],
  [['query', 'find_callers', 'save', 'limit=many'], '`limit` must be a whole number from 1 to'],
  [['query', 'find_callers', 'saev'], 'did you mean `save`?'],
  [['mcp', 'nowhere'], 'there is no folder `nowhere`'],
] as const)('%j cannot run', async ([args, message]) => {
  const { status, stdout, stderr } = await sage(createFolder(FILES), ...args)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(message)
})

test.for([
  [0, SHOP],
  [1, { ...SHOP, [CART]: LEAKY_CART }],
  [2, FILES],
] as const)('the tool `check` exits with %i where the command does', async ([status, files]) => {
  const root = createFolder(files)
  const runs = await Promise.all([sage(root, 'check'), sage(root, 'query', 'check', 'code=syntax')])
  expect(runs).toMatchObject([{ status }, { status }])
})

test('the server ends when its input does', () => {
  for (const stdin of ['pipe', 'ignore'] as const) {
    const options = {
      cwd: createFolder(),
      stdio: [stdin, 'pipe', 'pipe'],
      encoding: 'utf8',
    } as const
    const result = spawnSync(process.execPath, [sageBin, 'mcp'], {
      ...options,
      stdio: [...options.stdio],
    })
    expect(result).toMatchObject({ status: 0, stdout: '', stderr: '' })
  }
})
