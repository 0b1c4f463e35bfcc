// @sage marker crate::host
// @sage marker crate::host::Files

export * from './cache-file.ts'
export * from './changes.ts'
export * from './create.ts'
export * from './decode.ts'
export * from './disk.ts'
export * from './file-reader.ts'
export * from './file-system.ts'
export * from './folder-watcher.ts'
export * from './gitignore.ts'
export * from './import-script.ts'
export * from './overlay.ts'
export * from './parsers/load-language.ts'
export * from './parsers/parallel-extraction.ts'
export * from './parsers/template-parsers.ts'
export * from './walk.ts'
export { replaceFile } from './write-file.ts'
