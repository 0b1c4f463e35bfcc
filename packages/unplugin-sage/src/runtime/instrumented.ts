/** What the plugin serves to instrumented code. It is not public, and is built as one file. */
export * from '../runtime.ts'
export { install } from './install.ts'
