// A loader that lets webpack and Rspack read TypeScript.
const { extname } = require('node:path')
const { transformSync } = require('esbuild')

module.exports = function stripTypes(source) {
  const loader = extname(this.resourcePath).slice(1)
  this.callback(null, transformSync(source, { loader, target: 'es2022' }).code)
}
