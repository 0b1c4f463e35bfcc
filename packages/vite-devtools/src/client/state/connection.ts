/** Where messages come from: the page itself if it was exported, otherwise the server. */
import { signal } from '@preact/signals'
import { EMBEDDED_ID, type Envelope, type Messages } from '../../shared/protocol.ts'

const RETRY_MS = 500

export const connection = signal<'connecting' | 'live' | 'lost' | 'exported'>('connecting')

const listeners = new Map<keyof Messages, (message: never) => void>()
let stream: EventSource | undefined
let retry: number | undefined

/** A channel begins again with its whole state after each reconnection. */
export function listen<Name extends keyof Messages>(
  channel: Name,
  listener: (message: Messages[Name]) => void,
): void {
  listeners.set(channel, listener)
}

export function connect(): void {
  const embedded = document.getElementById(EMBEDDED_ID)
  if (embedded) {
    connection.value = 'exported'
    for (const envelope of JSON.parse(embedded.textContent) as Envelope[]) deliver(envelope)
    return
  }

  // A browser allows six connections to a host. Forgotten tabs must not use up the app's.
  document.addEventListener('visibilitychange', () => (document.hidden ? close() : open()))
  if (!document.hidden) open()
}

function deliver({ channel, message }: Envelope): void {
  listeners.get(channel)?.(message as never)
}

function open(): void {
  close()
  stream = new EventSource('events')
  stream.onmessage = ({ data }: MessageEvent<string>) => {
    connection.value = 'live'
    deliver(JSON.parse(data) as Envelope)
  }
  // The browser's own retries end for good at the first error page of a proxy.
  stream.onerror = () => {
    close()
    connection.value = 'lost'
    retry = setTimeout(open, RETRY_MS)
  }
}

function close(): void {
  clearTimeout(retry)
  stream?.close()
}
