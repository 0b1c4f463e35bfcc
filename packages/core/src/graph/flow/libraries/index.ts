import type { Library } from '../library.ts'
import { JAVASCRIPT } from './javascript.ts'
import { PYTHON } from './python/index.ts'

export const LIBRARIES: readonly Library[] = [JAVASCRIPT, PYTHON]
