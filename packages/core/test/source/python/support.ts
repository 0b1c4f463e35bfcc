import { loadLanguage } from '../../../src/host/parsers/load-language.ts'
import type { FileFacts, SymbolRef } from '../../../src/source/index.ts'

const python = await loadLanguage('python')

export function factsOf(text: string, file = 'main.py') {
  return python.extract(file, text)
}

export function linkerFor(files: string[]) {
  return python.createLinker({ files, manifests: new Map() })
}

/** Links files in memory, with facts that went through JSON as cached ones do. */
export function linked(texts: Record<string, string>) {
  const files = Object.keys(texts).sort()
  const facts = files.map((file): FileFacts =>
    JSON.parse(JSON.stringify(factsOf(texts[file], file))),
  )
  const links = linkerFor(files)(facts)
  const main = files.indexOf('main.py')

  const place = (ref?: SymbolRef) => {
    const symbol = ref && facts[files.indexOf(ref.file)].symbols[ref.index]
    return symbol && `${ref.file}:${symbol.owner ? `${symbol.owner}.` : ''}${symbol.name}`
  }
  return { facts: facts[main], links: links[main], place }
}
