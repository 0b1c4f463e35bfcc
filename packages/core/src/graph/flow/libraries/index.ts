import type { Library } from '../library.ts'
import { JAVASCRIPT } from './javascript.ts'

export const LIBRARIES: readonly Library[] = [JAVASCRIPT]
