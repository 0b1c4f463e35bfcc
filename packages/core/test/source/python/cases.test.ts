import { describe, expect, test } from 'vitest'
import { graphOf, listed, testGraphCases } from '../../../../../test/support/graph-cases.ts'

describe.for(['scopes', 'receivers', 'inheritance', 'imports'])('%s', (name) => {
  testGraphCases(new URL(`./${name}.cases`, import.meta.url))
})

test.for([
  ['latin-1', [0xe9], 'é'],
  ['cp1251', [0xe9], 'й'],
  ['euc_jp', [0xc6, 0xfc], '日'],
  ['cp932', [0x93, 0xfa], '日'],
] as const)('a file in %s is read as its comment says', async ([encoding, bytes, letter]) => {
  const head = `#!/usr/bin/python\n# -*- coding: ${encoding} -*-\ndef a`
  const file = Buffer.concat([Buffer.from(head), Buffer.from(bytes), Buffer.from('(): ...\n')])
  const { symbols } = listed(await graphOf({ 'main.py': file }))

  expect(symbols.map(({ name }) => name)).toEqual([`a${letter}`])
})

test('a value is followed out of an expression that is too deep to walk in one go', async () => {
  const choice = `${'None or '.repeat(500)}save`
  const main = `def save(): ...\ntable = [${'('.repeat(500)}${choice}${')'.repeat(500)}]\ntable[0]()\n`
  const { calls } = listed(await graphOf({ 'main.py': main }))

  expect(calls.flatMap(({ targets }) => targets)).toEqual([{ file: 'main.py', line: 1 }])
})
