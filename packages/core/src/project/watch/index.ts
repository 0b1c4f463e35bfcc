export { type ProjectWatcher, watchProject } from './watch-project.ts'
