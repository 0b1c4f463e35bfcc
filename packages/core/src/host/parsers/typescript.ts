import type { Language, Workspace } from '../../source/index.ts'
import {
  createLinker,
  type Detail,
  readFile,
  type ResolveModule,
  tooDeep,
} from '../../source/typescript/index.ts'
import { crashesParser } from './parser-probe.ts'

export function createTypeScript(
  createResolver?: (workspace: Workspace) => ResolveModule,
): Language<Detail> {
  return {
    name: 'typescript',
    extract: (file, text) =>
      (crashesParser(file, text) ? tooDeep(file) : readFile(file, text)).facts,
    createLinker: (workspace) => createLinker(workspace, createResolver!(workspace)),
  }
}
