export type Dialect = 'jsx' | 'ts' | 'tsx' | 'dts'

const ATTRIBUTES = String.raw`((?:\s(?:"[^"]*"|'[^']*'|[^"'<>])*)?)`
const COMMENT_OR_TAG = new RegExp(
  String.raw`<!--|<(/?)(script|style|template|svelte:head)${ATTRIBUTES}>`,
  'g',
)

interface Script {
  start: number
  end: number
  attributes: string
}

export function isComponentFile(file: string): boolean {
  return file.endsWith('.vue') || file.endsWith('.svelte')
}

/**
 * The scripts of a `.vue` or `.svelte` file as one program. All else is blanked, so that every
 * offset in the code is the same offset in the file.
 */
export function componentScripts(text: string): { code: string; dialect: Dialect } {
  const scripts = findScripts(text).filter(isCode)

  let code = ''
  for (const { start, end } of scripts) {
    // The closing tag's place ends a last line comment and a last statement.
    code += ' '.repeat(start - code.length) + text.slice(start, end) + '\n;'
  }

  return { code, dialect: dialectOf(scripts) }
}

/** Where a component's module script begins, if that follows the script of its instances. */
export function moduleScriptStart(file: string, text: string): number | undefined {
  if (!isComponentFile(file)) return undefined
  const second = findScripts(text).filter(isCode).at(1)
  if (!second) return undefined

  const words = second.attributes.replace(/=\s*(?:"[^"]*"|'[^']*')/g, '').split(/\s+/)
  const isModule = file.endsWith('.vue')
    ? !words.includes('setup')
    : words.includes('module') || attribute(second, 'context') === 'module'
  return isModule ? second.start : undefined
}

/** Scripts inside a template or a head are the page's, not the component's. */
function findScripts(text: string): Script[] {
  const scripts: Script[] = []
  const pattern = new RegExp(COMMENT_OR_TAG)
  let depth = 0

  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, closing, tag, attributes = ''] = match
    if (attributes.endsWith('/')) continue

    if (tag === 'template' || tag === 'svelte:head') {
      depth = Math.max(0, depth + (closing ? -1 : 1))
    } else if (!closing) {
      const start = pattern.lastIndex
      const found = text.indexOf(tag ? `</${tag}` : '-->', start)
      const end = found < 0 ? text.length : found

      if (tag === 'script' && depth === 0) scripts.push({ start, end, attributes })
      pattern.lastIndex = end
    }
  }

  return scripts
}

function attribute({ attributes }: Script, name: string): string | undefined {
  return new RegExp(String.raw`\s${name}\s*=\s*["']?([^\s"']+)`).exec(attributes)?.[1]
}

function isCode(script: Script): boolean {
  const language = attribute(script, 'lang') ?? attribute(script, 'type') ?? 'js'
  return /^(?:[jt]sx?|module|(?:\w+\/)?(?:java|type)script)$/.test(language)
}

function dialectOf(scripts: Script[]): Dialect {
  const languages = scripts.map((script) => attribute(script, 'lang') ?? attribute(script, 'type'))
  if (languages.includes('tsx')) return 'tsx'
  return languages.some((name) => name === 'ts' || name?.endsWith('typescript')) ? 'ts' : 'jsx'
}
