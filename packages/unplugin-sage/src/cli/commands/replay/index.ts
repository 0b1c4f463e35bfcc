import type { CAC } from 'cac'

export const replayCommands: ((cli: CAC) => void)[] = []
