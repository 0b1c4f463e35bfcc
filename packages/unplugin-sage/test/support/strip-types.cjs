// A loader that lets webpack and Rspack read TypeScript.
const { transformSync } = require('esbuild')

module.exports = function stripTypes(source) {
  this.callback(null, transformSync(source, { loader: 'ts' }).code)
}
