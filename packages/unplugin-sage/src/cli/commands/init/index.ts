import type { CAC } from 'cac'

export const initCommands: ((cli: CAC) => void)[] = []
