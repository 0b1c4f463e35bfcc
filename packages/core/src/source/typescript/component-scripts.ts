export type Dialect = 'jsx' | 'ts' | 'tsx' | 'dts'

const ATTRIBUTES = String.raw`((?:\s(?:"[^"]*"|'[^']*'|[^"'<>])*)?)`
const COMMENT_OR_TAG = new RegExp(
  String.raw`<!--|<(/?)(script|style|template|svelte:head)${ATTRIBUTES}>`,
  'g',
)
const OPENING_FENCE = /^\s*(?:<!--(?:(?!-->)[^])*-->\s*)*---/
const CLOSING_FENCE = /(?<=^[ \t]*)---(?!-)/m
const NOT_BLANK = /\S/g

export interface MarkupComment {
  start: number
  /** With its delimiters. */
  text: string
}

export interface InstanceScript {
  tagStart: number
  /** The range of its code. */
  start: number
  end: number
  /** The comment right before its tag. */
  comment?: MarkupComment
}

/** What a component's file has besides code. */
export interface Component {
  /** The script that runs for each instance. */
  instanceScript?: InstanceScript
  /** The ranges of all its scripts. */
  scripts: { start: number; end: number }[]
  comments: MarkupComment[]
}

export interface Code {
  code: string
  dialect: Dialect
  component?: Component
}

interface Script extends InstanceScript {
  attributes: string
}

export function isComponentFile(file: string): boolean {
  return /\.(?:vue|svelte|astro|mdx)$/.test(file)
}

/**
 * The scripts of a component as one program. All else is blanked, so that every
 * offset in the code is the same offset in the file.
 */
export function componentScripts(file: string, text: string): Code {
  // Only its parser can tell an MDX file's code from its prose.
  if (file.endsWith('.mdx')) {
    return { code: '', dialect: 'jsx', component: { scripts: [], comments: [] } }
  }
  if (file.endsWith('.astro')) return frontmatterOf(text)
  const { scripts, comments } = readMarkup(text)

  let code = ''
  for (const { start, end } of scripts) {
    // The closing tag's place ends a last line comment and a last statement.
    code += ' '.repeat(start - code.length) + text.slice(start, end) + '\n;'
  }

  const instanceScript = scripts.find((script) => !isModuleScript(file, script))
  return { code, dialect: dialectOf(scripts), component: { instanceScript, scripts, comments } }
}

/** Astro's frontmatter runs for each instance. Its `<script>` tags are part of its markup. */
function frontmatterOf(text: string): Code {
  const opening = OPENING_FENCE.exec(text)?.[0]
  const start = opening?.length ?? 0
  const closing = opening === undefined ? -1 : text.slice(start).search(CLOSING_FENCE)
  const end = closing < 0 ? start : start + closing
  const markup = text.slice(0, start) + ' '.repeat(end - start) + text.slice(end)
  const { comments } = readMarkup(markup)
  if (closing < 0) return { code: '', dialect: 'ts', component: { scripts: [], comments } }

  const tagStart = start - '---'.length
  const last = comments.findLast((comment) => comment.start < tagStart)
  const instanceScript = { tagStart, start, end, comment: commentBefore(tagStart, last, text) }
  const code = `${' '.repeat(start)}${text.slice(start, end)}\n;`
  return { code, dialect: 'ts', component: { instanceScript, scripts: [instanceScript], comments } }
}

/** Where a component's module script begins, if that follows the script of its instances. */
export function moduleScriptStart(file: string, text: string): number | undefined {
  if (!/\.(?:vue|svelte)$/.test(file)) return undefined
  const second = readMarkup(text).scripts.at(1)
  return second && isModuleScript(file, second) ? second.start : undefined
}

function isModuleScript(file: string, script: Script): boolean {
  const words = script.attributes.replace(/=\s*(?:"[^"]*"|'[^']*')/g, '').split(/\s+/)
  return file.endsWith('.vue')
    ? !words.includes('setup')
    : words.includes('module') || attribute(script, 'context') === 'module'
}

/** Scripts inside a template or a head are the page's, not the component's. */
function readMarkup(text: string): { scripts: Script[]; comments: MarkupComment[] } {
  const scripts: Script[] = []
  const comments: MarkupComment[] = []
  const pattern = new RegExp(COMMENT_OR_TAG)
  let depth = 0
  let last: MarkupComment | undefined

  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, closing, tag, attributes = ''] = match
    if (attributes.endsWith('/')) continue

    if (tag === 'template' || tag === 'svelte:head') {
      depth = Math.max(0, depth + (closing ? -1 : 1))
    } else if (!closing) {
      const start = pattern.lastIndex
      const found = text.indexOf(tag ? `</${tag}` : '-->', start)
      const end = found < 0 ? text.length : found

      const tagStart = match.index
      if (!tag) comments.push({ start: tagStart, text: text.slice(tagStart, end + '-->'.length) })
      if (tag === 'script' && depth === 0) {
        const comment = commentBefore(tagStart, last, text)
        scripts.push({ tagStart, start, end, attributes, comment })
      }
      last = tag ? undefined : comments.at(-1)
      pattern.lastIndex = end
    }
  }

  return { scripts: scripts.filter(isCode), comments }
}

function commentBefore(
  offset: number,
  last: MarkupComment | undefined,
  text: string,
): MarkupComment | undefined {
  if (!last) return undefined
  NOT_BLANK.lastIndex = last.start + last.text.length
  return NOT_BLANK.exec(text)?.index === offset ? last : undefined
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
