import type { ChannelFactory } from '../host.ts'
import { earlyMapChannel } from '../map/early.ts'
import { projectChannel } from './project.ts'
import { recordingChannel } from './recording.ts'
import { rulesChannel } from './rules.ts'

/** Each has its message in `Messages`, and a listener in the client. */
export const CHANNELS: readonly ChannelFactory[] = [
  projectChannel,
  rulesChannel,
  recordingChannel,
  earlyMapChannel,
]
