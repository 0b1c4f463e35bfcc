import type { CAC } from 'cac'

export const queryCommands: ((cli: CAC) => void)[] = []
