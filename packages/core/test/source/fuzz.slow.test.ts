/** `SEED`, `SCALE` and `CORPUS` (a folder of real code) make a larger campaign. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCases } from '../../../../test/conformance/run-cases.mjs'
import { repository } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { disk } from '../../src/host/index.ts'
import { loadLanguage, loadResolver } from '../../src/host/parsers/load-language.ts'
import { languageOf } from '../../src/project/index.ts'
import type { FileFacts, FileLinks, LanguageName } from '../../src/source/index.ts'

const { seed, numRuns } = campaign(400)

type Project = Record<string, string>

const TOKEN = /[\w$]+|\s+|[^]/g
const WORD = /^[A-Za-z_$]/

const filesBelow = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' })

/** The projects of a language's cases, and each file of real code as a project of its own. */
function projectsIn(language: LanguageName): Project[] {
  const folder = join(import.meta.dirname, language)
  const cases = filesBelow(folder).filter((file) => file.endsWith('.cases'))
  const real = process.env.CORPUS ?? join(repository, 'playground/src')
  const sources = filesBelow(real).filter((file) => languageOf(file) === language)

  return [
    ...cases.flatMap((file) => readCases(join(folder, file)).map(({ files }) => files as Project)),
    ...sources.map((file) => ({
      [file.replace(/^[^.]*/, 'src/lib')]: readFileSync(join(real, file), 'utf8'),
      'Cargo.toml': '[package]\nname = "app"',
    })),
  ]
}

/** Most of these leave the syntax valid, so that the extractor and the linker meet the result. */
const MUTATIONS: ((text: string, a: number, b: number) => string)[] = [
  (text, a, b) => {
    const tokens = text.match(TOKEN) ?? []
    const words = [...tokens.keys()].filter((at) => WORD.test(tokens[at]))
    return words.length === 0
      ? text
      : tokens.with(words[a % words.length], tokens[words[b % words.length]]).join('')
  },
  (text, a, b) => {
    const names = text.match(/\b[A-Z]\w*/g) ?? ['A']
    return text.replaceAll(names[a % names.length], names[b % names.length])
  },
  (text, a, b) => edit(text.split(/^/m), a, b).join(''),
  (text, a, b) => edit(text.match(TOKEN) ?? [], a, b).join(''),
  (text, a, b) => {
    const groups = text.match(/\([^()]*\)|\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]/g) ?? ['()']
    const group = groups[a % groups.length]
    const other = groups[b % groups.length].slice(1, b % 3 === 0 ? 1 : -1)
    return text.replace(group, () => group[0] + other + group.at(-1))
  },
]

/** Drops the part at `a`, or copies the one at `b` there. */
function edit(parts: string[], a: number, b: number) {
  const at = a % parts.length
  return b % 2 === 0 ? parts.toSpliced(at, 1) : parts.toSpliced(at, 0, parts[b % parts.length])
}

function expectWellFormed(facts: FileFacts, links: FileLinks, all: Map<string, FileFacts>) {
  const { symbols, calls, typeUses, imports, annotations } = facts
  const isSymbol = (index: number) => index >= -1 && index < symbols.length
  const targets = [...links.calls, ...links.typeUses].flatMap((link) => link?.targets ?? [])

  expect([links.calls.length, links.typeUses.length, links.imports.length]).toEqual([
    calls.length,
    typeUses.length,
    imports.length,
  ])
  expect(
    symbols.filter(({ parent, name }, at) => parent >= at || typeof name !== 'string'),
  ).toEqual([])
  expect(
    [...calls, ...typeUses].filter(
      ({ from, line, column }) => !(isSymbol(from) && line > 0 && column > 0),
    ),
  ).toEqual([])
  expect(annotations.filter(({ symbol }) => !isSymbol(symbol))).toEqual([])
  expect(targets.filter(({ file, index }) => !all.get(file)?.symbols[index])).toEqual([])
  expect(
    links.calls.filter((link) => link?.status === 'resolved' && link.targets.length !== 1),
  ).toEqual([])
}

test.for(['typescript', 'rust', 'python'] as const)(
  'mutated %s gives facts and links, or a fault',
  async (name) => {
    const language = await loadLanguage(name, await loadResolver({ root: repository, files: disk }))
    const mutation = fc.tuple(fc.nat(), fc.nat(MUTATIONS.length - 1), fc.nat(), fc.nat())
    const projects = projectsIn(name)
    let whole = 0

    const property = fc.property(
      fc.nat(projects.length - 1),
      fc.array(fc.noBias(mutation), { minLength: 1, maxLength: 4 }),
      (chosen, mutations) => {
        const texts = { ...projects[chosen] }
        const files = Object.keys(texts)
          .filter((file) => languageOf(file) === name)
          .sort()
        for (const [at, kind, a, b] of mutations) {
          const file = files[at % files.length]
          texts[file] = MUTATIONS[kind](texts[file], a, b)
        }

        const manifests = new Map(Object.entries(texts).filter(([file]) => !languageOf(file)))
        const link = (all: FileFacts[]) => language.createLinker({ files, manifests })(all)
        const facts = files.map((file) => language.extract(file, texts[file]))
        const links = link(facts)
        const byFile = new Map(facts.map((each) => [each.file, each]))

        facts.forEach((each, at) => expectWellFormed(each, links[at], byFile))
        expect(link(JSON.parse(JSON.stringify(facts))), 'from cached facts').toEqual(links)
        if (facts.every(({ error }) => !error)) whole++
      },
    )
    fc.assert(property, { seed, numRuns })
    expect(whole).toBeGreaterThan(numRuns / 5)
  },
)
