import { readFile } from 'node:fs/promises'
import { Language, Parser } from 'web-tree-sitter'
import { treeSitterMemory } from '../../source/tree-sitter/index.ts'

type Grammar = 'rust' | 'python'

let runtime: Promise<void> | undefined
/** A grammar stays in the runtime's memory for good, so all indexes share one parser. */
const parsers: Partial<Record<Grammar, Promise<Parser>>> = {}

export function loadParser(grammar: Grammar): Promise<Parser> {
  return (parsers[grammar] ??= createParser(grammar))
}

async function createParser(grammar: Grammar): Promise<Parser> {
  await (runtime ??= Parser.init({ wasmMemory: treeSitterMemory() }))
  const wasm = await readFile(new URL(`./grammars/tree-sitter-${grammar}.wasm`, import.meta.url))
  return new Parser().setLanguage(await Language.load(wasm))
}
