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
  // @sage allow one_way: it loads the user's script, and none of our own code
  // @sage allow one_door: it loads the user's script, and none of our own code
  // @sage allow shipped: it loads the user's script, and none of our own code
  return ((await import(`${url.href}?${version}`)) as { default?: unknown }).default
}
