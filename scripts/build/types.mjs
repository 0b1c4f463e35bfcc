import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { dist, entries } from '../paths.mjs'
import { run } from '../run.mjs'

const emitted = join(dist, 'emitted')
const SPECIFIER = /(?<=from |import\()(['"])(\.[^'"]+|@unplugin-sage\/[^'"]+)\1/g

/** The emitted declaration file that an import in `file` means. */
function targetOf(specifier, file) {
  if (specifier.startsWith('.')) return join(dirname(file), specifier.replace(/\.[jt]s$/, '.d.ts'))
  const [, name, layer = 'node', ...below] = specifier.split('/')
  return join(emitted, name, 'src', layer, ...below, 'index.d.ts')
}

function relativeImport(file, target) {
  const path = relative(dirname(file), target).replaceAll(sep, '/')
  return `'./${path.replace(/\.d\.ts$/, '.js')}'`
}

/** Ships the declarations that the entries reach, with the private packages as relative paths. */
export function emitTypes() {
  run('tsc', '-p', 'tsconfig.build.json')

  const reached = new Set(entries.map((name) => join(emitted, `unplugin-sage/src/${name}.d.ts`)))
  for (const file of reached) {
    const text = readFileSync(file, 'utf8').replace(SPECIFIER, (_match, _quote, specifier) => {
      const target = targetOf(specifier, file)
      reached.add(target)
      return relativeImport(file, target)
    })
    const shipped = join(dist, 'types', relative(emitted, file))
    mkdirSync(dirname(shipped), { recursive: true })
    writeFileSync(shipped, text)
  }
  rmSync(emitted, { recursive: true })
}
