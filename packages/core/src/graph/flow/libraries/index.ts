import { PYTHON } from './python/index.ts'
import type { Library } from '../library.ts'
import { JAVASCRIPT } from './javascript.ts'

/** Its linker knows the types, and has already said what each call of the standard library does. */
const RUST: Library = {
  language: 'rust',
  functions: new Map(),
  methods: new Map(),
  takeKeys: new Set(),
  fillReceiver: new Set(),
  fillArgument: new Set(),
}

export const LIBRARIES: readonly Library[] = [JAVASCRIPT, PYTHON, RUST]
