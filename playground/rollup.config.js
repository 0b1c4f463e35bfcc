import { transform } from 'esbuild'
import sage from 'unplugin-sage/rollup'

const typescript = {
  name: 'typescript',
  transform: {
    filter: { id: /\.ts$/ },
    handler: (code, id) => transform(code, { loader: 'ts', sourcefile: id, sourcemap: true }),
  },
}

export default {
  input: 'src/main.ts',
  output: { dir: 'dist/rollup', sourcemap: true },
  plugins: [sage(), typescript],
}
