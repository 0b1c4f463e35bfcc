import { loadLanguage } from '../../../src/host/parsers/load-language.ts'

export const rust = await loadLanguage('rust')

const MANIFEST = '[package]\nname = "app"\nedition = "2021"\n'

export function factsOf(text: string) {
  const facts = rust.extract('src/lib.rs', text)
  if (facts.error) throw new Error(JSON.stringify(facts.error))
  return facts
}

export function linkerFor(files: string[], manifest = MANIFEST) {
  return rust.createLinker({ files, manifests: new Map([['Cargo.toml', manifest]]) })
}

/** The facts and links of each file of one package. */
export function linked(texts: Record<string, string>, manifest?: string) {
  const files = Object.keys(texts).sort()
  const facts = files.map((file) => rust.extract(file, texts[file]))
  const links = linkerFor(files, manifest)(facts)
  return Object.fromEntries(files.map((file, at) => [file, { facts: facts[at], links: links[at] }]))
}
