import type { Project, Snapshot } from '@unplugin-sage/core/project'
import { type Envelope, lookupPath, type Messages } from '../shared/protocol.ts'
import { isDesignFile } from './access.ts'
import { answersAboutBoundaries } from './boundaries/details.ts'
import { CHANNELS } from './channels/index.ts'
import { describeCode } from './code/unit-code.ts'
import { describeUsage } from './code/usage.ts'
import { answersAboutFunctions } from './functions/lookups.ts'
import { type Host, type Send, shownFiles } from './host.ts'
import { answersAboutMap } from './map/lookups.ts'
import { PAGE_START, renderPage } from './page.ts'

const MOST_ITEMS = 20
/** Each impact is a walk over the whole graph, so their cost grows with the square. */
const MOST_UNITS_WITH_IMPACT = 1000

export interface ExportOptions {
  /** Whether the page may hold anything of a source file beyond its path and line numbers. */
  readonly source?: boolean
}

/** For whoever is about to publish the page. */
export function describeExport({ source = true }: ExportOptions): string {
  return source
    ? 'The explorer holds the model, the written rules and source code: the names of all functions, each annotated declaration, each line that imports or calls the project’s code or has an effect, the lines of rules and problems, and the reasons of exceptions. `--no-source` leaves the code out.'
    : 'The explorer holds the model and the written rules. Of the source code, it holds only paths and line numbers.'
}

/** The explorer as one file, holding what each channel would tell a new page. */
export async function exportExplorer(
  project: Project,
  { source = true }: ExportOptions = {},
): Promise<string> {
  const host: Host = { project, mayShow: source ? () => true : isDesignFile }
  const envelopes: Envelope[] = []
  const send: Send = (channel, message) => envelopes.push({ channel, message } as Envelope)

  const done = new AbortController()
  try {
    for (const create of CHANNELS) await create(host, done.signal).open(send, done.signal)
  } finally {
    done.abort()
  }
  send('answers', [
    ...answersAboutCode(host, await project.current()),
    ...(await answersAboutMap(host)),
    ...(await answersAboutBoundaries(host)),
    ...(source ? await answersAboutFunctions(host) : []),
  ])
  return renderPage(envelopes)
}

function answersAboutCode(host: Host, snapshot: Snapshot): Messages['answers'] {
  const { code } = snapshot
  if (!code) return []

  const units = new Set(code.correspondence.anchors.map(({ unit }) => unit))
  const isShown = shownFiles(host, snapshot)
  const options = { isShown, limit: MOST_ITEMS, withImpact: units.size <= MOST_UNITS_WITH_IMPACT }
  return [...units].flatMap((unit) => {
    const key = { id: unit.id, kind: unit.kind }
    return [
      [lookupPath('code', key), describeCode(code, unit, isShown)],
      [lookupPath('usage', key), describeUsage(code, unit, options)],
    ] as const
  })
}

/** Git may have changed its line ends since. */
export function isExportedPage(text: string): boolean {
  return text
    .slice(0, 2 * PAGE_START.length)
    .replaceAll('\r\n', '\n')
    .startsWith(PAGE_START)
}
