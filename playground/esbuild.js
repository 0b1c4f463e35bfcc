import { build } from 'esbuild'
import sage from 'unplugin-sage/esbuild'

await build({
  entryPoints: ['src/main.ts'],
  bundle: true,
  format: 'esm',
  sourcemap: true,
  outdir: 'dist/esbuild',
  logLevel: 'info',
  plugins: [sage()],
}).catch(() => {
  // esbuild has printed the errors.
  process.exitCode = 1
})
