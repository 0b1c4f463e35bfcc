import type { Parser } from 'web-tree-sitter'
import type { Language } from '../language.ts'
import type { PythonDetail } from './detail.ts'
import { extract } from './extract/extract.ts'
import { createLinker } from './link/linker.ts'

export function createPython(parser: Parser): Language<PythonDetail> {
  return { name: 'python', extract: (file, text) => extract(parser, file, text), createLinker }
}
