import { resolveModel } from '../../src/model/index.ts'
import { parseFile } from '../../src/syntax/index.ts'

export const resolveFiles = (files: Record<string, string>) =>
  resolveModel(Object.entries(files).map(([file, text]) => parseFile(file, text)))

/** A model of one crate, `app`, with these declarations in its root. */
export const resolveRoot = (declarations: string) =>
  resolveFiles({ 'crate.sage': `crate app { """App.""" }\n${declarations}` })
