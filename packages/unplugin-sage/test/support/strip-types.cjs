// A loader that lets webpack and Rspack read TypeScript.
const path = require('node:path')
const { transformSync } = require('esbuild')

module.exports = function stripTypes(source) {
  const loader = path.extname(this.resourcePath).slice(1)
  this.callback(null, transformSync(source, { loader, target: 'es2022' }).code)
}
