import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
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

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`
}

/** An HTML parser would end the script at the wrong place, or replace a minified string's NUL. */
function forScriptElement(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, '\\x3C').replaceAll('\0', '\\x00')
}

/** The whole client as one document. With `embedded`, it needs no server. */
export async function renderPage(embedded?: readonly Envelope[]): Promise<string> {
  const [code, style] = await Promise.all([readAsset('client.js'), readAsset('client.css')])
  const script = forScriptElement(code)
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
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
<script type="module">${script}</script>
</body>
</html>
`
}
