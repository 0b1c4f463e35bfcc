import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { LOGO_URL } from '../shared/logo.ts'
import { EMBEDDED_ID, type Envelope } from '../shared/protocol.ts'

/** How every page begins. `sage browse` knows its own files by it. */
export const PAGE_START = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="unplugin-sage explorer">
`

/** The build puts the client beside this module's chunk. */
function readAsset(name: string): Promise<string> {
  return readFile(new URL(`explorer/${name}`, import.meta.url), 'utf8')
}

/** The script that a route names, if the build made one of that name. */
export async function readScript(route: string): Promise<string | undefined> {
  if (!route.startsWith('scripts/')) return undefined
  const names = await readdir(new URL('explorer/scripts', import.meta.url))
  return names.some((name) => route === `scripts/${name}`) ? readAsset(route) : undefined
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`
}

/** An HTML parser would end the script at the wrong place, or replace a minified string's NUL. */
function forScriptElement(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, '\\x3C').replaceAll('\0', '\\x00')
}

/** With `embedded`, it holds the whole client. Otherwise it loads each script when it is needed. */
export async function renderPage(embedded?: readonly Envelope[]): Promise<string> {
  const style = await readAsset('client.css')
  const script = embedded && forScriptElement(await readAsset('client.js'))
  const policy = [
    "default-src 'none'",
    `script-src ${script ? hashOf(script) : "'self'"}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    `connect-src ${embedded ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ]
  const data = embedded && JSON.stringify(embedded).replaceAll('<', '\\u003c')

  return `${PAGE_START}<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sage</title>
<link rel="icon" href="${LOGO_URL}">
<style>${style}</style>
</head>
<body>
<noscript>The explorer needs JavaScript.</noscript>
${data ? `<script type="application/json" id="${EMBEDDED_ID}">${data}</script>` : ''}
<script type="module"${script ? `>${script}` : ' src="scripts/main.js">'}</script>
</body>
</html>
`
}
