/** How an entry says that there is no code or test: in words, or by the Rust module around it. */
import type { IndexedFile } from '../source/index.ts'
import type { GapStatus } from './rules.ts'

export interface Gap {
  readonly status: GapStatus
  readonly reason?: string
}

const GAP_WORDS = /^(TODO|N\/A):\s*(\S.*)$/
const COMMENT_OPENER = /^\s*(?:\/\/[/!]?|#+)\s*/

export function gapInWords(words: string): Gap | undefined {
  const [, word, reason] = GAP_WORDS.exec(words.trim()) ?? []
  return word ? { status: word === 'TODO' ? 'todo' : 'not_applicable', reason } : undefined
}

export function gapInComment(line: string): Gap | undefined {
  return COMMENT_OPENER.test(line) ? gapInWords(line.replace(COMMENT_OPENER, '')) : undefined
}

export function gapInModules(
  { facts }: IndexedFile,
  inline: readonly string[] = [],
): Gap | undefined {
  if (facts.language !== 'rust') return undefined
  const folders = facts.file.replace(/\.rs$/, '').split('/')
  const ofFile = folders.includes('src') ? folders.slice(folders.lastIndexOf('src') + 1) : []
  const status = [...ofFile, ...inline].findLast(
    (name) => name === 'todo' || name === 'not_applicable',
  )
  return status && { status }
}
