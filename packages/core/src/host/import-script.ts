import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { digest } from './cache-file.ts'
import { disk } from './disk.ts'

/**
 * The default export of a script, as it is saved. Node keeps a module for ever, so each text of
 * the file is imported under its own URL.
 */
export async function importScript(path: string): Promise<unknown> {
  const url = pathToFileURL(path)
  const require = createRequire(url)
  delete require.cache[require.resolve(path)]
  const version = digest([disk.read(path)]).slice(0, 16)
  return (await importUrl(`${url.href}?${version}`)).default
}

/** A module of a package that the project has installed. */
export function importInstalled(path: string): Promise<object> {
  return importUrl(pathToFileURL(path).href)
}

function importUrl(url: string): Promise<{ default?: unknown }> {
  // @sage allow one_way: it loads the user's code, and none of our own
  // @sage allow one_door: it loads the user's code, and none of our own
  // @sage allow shipped: it loads the user's code, and none of our own
  return import(url)
}
