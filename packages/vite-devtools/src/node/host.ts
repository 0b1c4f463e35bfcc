import type { Recording } from '@unplugin-sage/core/observe'
import type { Project, Snapshot } from '@unplugin-sage/core/project'
import type { Messages } from '../shared/protocol.ts'

/** What differs between the explorer's deliveries. */
export interface Host {
  readonly project: Project
  /** The calls of the running app. Only a dev server has them. */
  readonly recording?: Recording
  /** Where the page posts `?file=PATH:LINE:COLUMN` to open an editor. An export has none. */
  readonly editorUrl?: string
  /** Whether it is a fault to have no model, as it is for the plugin. */
  readonly needsModel?: boolean
  /** Every text that leaves the server must pass this. `file` is relative to the root. */
  mayShow(snapshot: Snapshot, file: string): boolean
}

export type FileFilter = (file: string) => boolean

/** `host.mayShow` for one answer, which asks the disk once for each file. */
export function shownFiles(host: Host, snapshot: Snapshot): FileFilter {
  const verdicts = new Map<string, boolean>()
  return (file) => {
    if (!verdicts.has(file)) verdicts.set(file, host.mayShow(snapshot, file))
    return verdicts.get(file)!
  }
}

export type Send = <Name extends keyof Messages>(channel: Name, message: Messages[Name]) => void

/** One stream of messages to every page. */
export interface Channel {
  /** Sends a new page the present state before it resolves, then each change until `signal`. */
  open(send: Send, signal: AbortSignal): Promise<void>
}

/** The channel follows its sources until `lifetime` ends. */
export type ChannelFactory = (host: Host, lifetime: AbortSignal) => Channel
