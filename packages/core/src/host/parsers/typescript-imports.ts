/** TypeScript at the depths below `calls`. It loads neither the full extractor nor its linker. */
import type { Depth, FileFacts, Language, Workspace } from '../../source/index.ts'
import type { ModuleDetail } from '../../source/typescript/modules/detail.ts'
import { linkModule } from '../../source/typescript/modules/link-module.ts'
import { createFileMatcher } from '../../source/typescript/modules/match-files.ts'
import { readImports, unreadImports } from '../../source/typescript/modules/read-imports.ts'
import { TOO_DEEP } from '../../source/typescript/parse.ts'
import type { Resolver } from '../../source/typescript/resolution.ts'
import { cached } from '../../util/index.ts'
import { crashesParser } from './parser-probe.ts'

export function createImportReader(
  createResolver: (workspace: Workspace) => Resolver,
  depth: Depth,
): Language<ModuleDetail> {
  return {
    name: 'typescript',
    extract: (file, text, surroundings) =>
      crashesParser(file, text)
        ? unreadImports(file, TOO_DEEP)
        : readImports(file, text, depth === 'imports', surroundings),
    createLinker(workspace) {
      const { resolve, emitOptions } = createResolver(workspace)
      const matchFiles = createFileMatcher(workspace, resolve)
      const link = cached((facts: FileFacts<ModuleDetail>) => ({
        imports: linkModule(
          facts,
          (site, kind) => resolve(facts.file, facts.imports[site].name, kind),
          emitOptions,
          matchFiles,
        ),
        calls: [],
        typeUses: [],
        inheritance: [],
      }))
      return (files) => files.map((facts) => link(facts))
    },
  }
}
