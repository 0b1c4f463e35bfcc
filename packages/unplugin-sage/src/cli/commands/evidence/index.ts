import type { CAC } from 'cac'

export const evidenceCommands: ((cli: CAC) => void)[] = []
