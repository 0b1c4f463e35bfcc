export { FolderWatcher, foldersOf } from './folder-watcher.ts'
export { type ProjectWatcher, watchProject } from './watch-project.ts'
