import sage from 'unplugin-sage/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [sage()],
  devtools: { apply: 'serve' },
  build: { outDir: 'dist/vite' },
})
