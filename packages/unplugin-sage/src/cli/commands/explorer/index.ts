import type { CAC } from 'cac'

export const explorerCommands: ((cli: CAC) => void)[] = []
