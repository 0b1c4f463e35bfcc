import type { ConfigFiles } from '../../source/typescript/config/library.ts'
import { readConfig, type ReadConfig } from '../../source/typescript/config/read-config.ts'
import { parseScript } from '../../source/typescript/parse.ts'
import { memoize } from '../../util/index.ts'
import { crashesParser } from './parser-probe.ts'

/** `folder` is where the bundler runs. Both paths are absolute. */
export function readBundlerConfig(file: string, folder: string, files: ConfigFiles): ReadConfig {
  const scriptAt = memoize((path: string) => {
    const text = files.read(path)
    if (text === undefined || crashesParser(path, text)) return undefined
    const script = parseScript(path, text)
    return 'program' in script ? script : undefined
  })
  return readConfig(file, folder, { ...files, scriptAt })
}
