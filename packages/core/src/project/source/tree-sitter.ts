import { readFile } from 'node:fs/promises'
import { Language, Parser } from 'web-tree-sitter'
import { treeSitterMemory } from '../../source/tree-sitter/index.ts'

let runtime: Promise<void> | undefined

export async function loadParser(grammar: 'rust' | 'python'): Promise<Parser> {
  await (runtime ??= Parser.init({ wasmMemory: treeSitterMemory() }))
  const wasm = await readFile(new URL(`./grammars/tree-sitter-${grammar}.wasm`, import.meta.url))
  return new Parser().setLanguage(await Language.load(wasm))
}
