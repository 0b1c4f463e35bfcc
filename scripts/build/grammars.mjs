import { cpSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { dist, root } from '../paths.mjs'

const require = createRequire(join(root, 'packages/core/package.json'))
const besideSource = join(root, 'packages/core/src/host/parsers/grammars')

/** Only the `.wasm` ships: the grammar packages would run an install script for a native build. */
export function copyGrammars() {
  for (const name of ['tree-sitter-rust', 'tree-sitter-python']) {
    const folder = dirname(require.resolve(`${name}/package.json`))
    for (const target of [besideSource, join(dist, 'grammars')]) {
      cpSync(join(folder, `${name}.wasm`), join(target, `${name}.wasm`))
      cpSync(join(folder, 'LICENSE'), join(target, `${name}.LICENSE`))
    }
  }
}
