export * from '../shared/diagram/index.ts'
export { describeExport, exportExplorer, isExportedPage } from './export.ts'
export { serveExplorer } from './serve.ts'
export { explorerPlugin, isVitest } from './vite-plugin.ts'
