// Each of these files takes only the parser, so that the bundle leaves the compiler out.
export { parse } from '@vue/compiler-dom'
