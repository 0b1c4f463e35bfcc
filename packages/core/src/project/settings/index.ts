/** For the published types. The project's own index leads to Node's, which a web app may lack. */
export type { Settings } from './settings.ts'
