import type { Parser } from 'web-tree-sitter'
import type { Language } from '../language.ts'
import type { RustDetail } from './detail.ts'
import { extract } from './extract/extract.ts'
import { createLinker } from './link/linker.ts'

export function createRust(parser: Parser): Language<RustDetail> {
  return { name: 'rust', extract: (file, text) => extract(parser, file, text), createLinker }
}
