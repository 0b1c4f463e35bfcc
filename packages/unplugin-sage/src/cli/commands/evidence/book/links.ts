/** Turns the anchors and references of a book's chapters into links. */
import { type Diagnostic, type Place, SourceText } from '@unplugin-sage/core/diagnostics'
import {
  type Document,
  findDangling,
  mentionsRules,
  readDocument,
  type Reference,
} from '@unplugin-sage/core/evidence'
import type { Snapshot } from '@unplugin-sage/core/project'
import { dirname, normalize, relative, resolve } from 'pathe'
import { EXPLORER_PATH, ruleRoute } from './explorer-chapter.ts'
import type { Chapter } from './protocol.ts'

interface Page {
  readonly chapter: Chapter
  readonly path: string
  readonly document: Document
  /** The anchors of this text that are written rules, by their full names. */
  readonly anchors: Reference[]
}

/** Rewrites the chapters. Gives the faults in text that other preprocessors brought in. */
export async function linkChapters(
  chapters: readonly Chapter[],
  sourceFolder: string,
  snapshot: Snapshot,
): Promise<Diagnostic[]> {
  const pages: Page[] = []
  for (const chapter of chapters) {
    if (chapter.path === null || !mentionsRules(chapter.content)) continue
    pages.push(await readPage(chapter, normalize(chapter.path), sourceFolder, snapshot))
  }

  const names = snapshot.evidence!.rules.map(({ name }) => name)
  const homes = new Map(names.map((name) => [name, EXPLORER_PATH]))
  for (const { anchors, path } of pages) for (const { name } of anchors) homes.set(name, path)
  for (const page of pages) page.chapter.content = withLinks(page, homes)

  const references = pages.flatMap(({ document }) => document.references)
  return findDangling(references, names).map(({ diagnostic }) => diagnostic)
}

/** A chapter is read again, because `{{#include}}` has changed it since it was a file. */
async function readPage(
  chapter: Chapter,
  path: string,
  sourceFolder: string,
  { root, evidence }: Snapshot,
): Promise<Page> {
  const file = relative(root, resolve(sourceFolder, chapter.source_path ?? path))
  const document = await readDocument({ source: new SourceText(file, chapter.content), prefix: '' })

  const own = evidence!.rules.filter(({ place }) => place.file === file).map(({ name }) => name)
  own.sort((a, b) => a.length - b.length)
  const anchors = document.definitions.flatMap(({ name: local, place }) => {
    const name = own.find((full) => full === local || full.endsWith(`.${local}`))
    return name ? { name, place } : []
  })
  return { chapter, path, document, anchors }
}

function withLinks({ path, document, anchors }: Page, homes: ReadonlyMap<string, string>): string {
  function href(name: string, home: string): string {
    const page = relative(dirname(`/${path}`), `/${home}`).replace(/\.md$/, '.html')
    const fragment = home === EXPLORER_PATH ? ruleRoute(name) : `#${name}`
    return `${page.split('/').map(encodeURIComponent).join('/')}${fragment}`
  }

  // Names hold only letters, digits, dots, `_` and `-`, so they need no escaping.
  const definitions = anchors.map(({ name, place }) => ({
    place,
    text: `<a id="${name}" class="sage-anchor" href="${href(name, EXPLORER_PATH)}">\`${name}\`</a>`,
  }))
  const references = document.references.flatMap(({ name, place }) => {
    const home = homes.get(name)
    if (home === undefined) return []
    return { place, text: `<a class="sage-spec" href="${href(name, home)}">\`${name}\`</a>` }
  })
  return replaceAt(document.source, [...definitions, ...references])
}

function replaceAt(source: SourceText, edits: { place: Place; text: string }[]): string {
  const { text } = source
  edits.sort(({ place: a }, { place: b }) => a.line - b.line || a.column - b.column)

  let result = ''
  let done = 0
  for (const { place, text: replacement } of edits) {
    result += text.slice(done, source.offsetOf(place.line, place.column)) + replacement
    done = source.offsetOf(place.endLine, place.endColumn)
  }
  return result + text.slice(done)
}
