import type { Project } from '@unplugin-sage/core/project'
import type { Envelope } from '../shared/protocol.ts'
import { CHANNELS } from './channels/index.ts'
import type { Host, Send } from './host.ts'
import { PAGE_START, renderPage } from './page.ts'

/** The explorer as one file, holding what each channel would tell a new page. */
export async function exportExplorer(project: Project): Promise<string> {
  const host: Host = { project, mayShow: () => true }
  const envelopes: Envelope[] = []
  const send: Send = (channel, message) => envelopes.push({ channel, message } as Envelope)

  const done = new AbortController()
  try {
    for (const create of CHANNELS) await create(host, done.signal).open(send, done.signal)
  } finally {
    done.abort()
  }
  return renderPage(envelopes)
}

/** Git may have changed its line ends since. */
export function isExportedPage(text: string): boolean {
  return text
    .slice(0, 2 * PAGE_START.length)
    .replaceAll('\r\n', '\n')
    .startsWith(PAGE_START)
}
