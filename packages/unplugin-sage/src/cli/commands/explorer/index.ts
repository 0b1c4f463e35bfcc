import type { CAC } from 'cac'
import { registerBrowse } from './browse.ts'
import { registerDiagram } from './diagram.ts'
import { registerServe } from './serve.ts'

export const explorerCommands: ((cli: CAC) => void)[] = [
  registerServe,
  registerBrowse,
  registerDiagram,
]
