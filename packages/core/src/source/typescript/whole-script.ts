/** A file as the build sees it: its scripts, then the code of its template, and its auto-imports. */
import type * as ast from 'oxc-parser'
import { autoImportsOf } from './auto-imports/uses.ts'
import type { Dialect } from './component-scripts.ts'
import type { MappedLines, Part } from './generated-code.ts'
import { mayBeDeep } from './nesting.ts'
import {
  isDeclarationFile,
  isStackOverflow,
  parseCode,
  type ParsedScript,
  type ParseFailure,
  parseScript,
} from './parse.ts'
import type { Surroundings } from './surroundings.ts'
import { translateAstro } from './templates/astro.ts'
import { translateMdx } from './templates/mdx.ts'
import { translateSvelte } from './templates/svelte.ts'
import {
  TemplateFault,
  type TemplateSource,
  type Translation,
  UnsupportedTemplate,
} from './templates/template.ts'
import { translateVue } from './templates/vue.ts'
import { optionsIn } from './vue-options.ts'

const TRANSLATORS: Record<string, (source: TemplateSource) => Translation> = {
  vue: translateVue,
  svelte: translateSvelte,
  astro: translateAstro,
  mdx: translateMdx,
}

/** `lines` learns the places of the code that is added. Without surroundings, none is. */
export function parseWhole(
  file: string,
  text: string,
  lines: MappedLines,
  surroundings?: Surroundings,
): ParsedScript | ParseFailure {
  let script = parseScript(file, text)
  if (!surroundings || !('program' in script)) return script

  if (script.component) script = withTemplate({ ...surroundings, file, text, script }, lines)
  const { autoImports } = surroundings
  if (!autoImports || isDeclarationFile(file)) return script

  const { imports, body } = autoImportsOf(file, script, autoImports, (at) => lines.origin(at))
  if (imports.length === 0) return script
  const added = parseAfter(script, lines, imports, 'ts')
  if (!('program' in added)) return added
  // Imports come first, since what a call means may depend on them.
  return joined(script, added, [...added.program.body, ...body])
}

function withTemplate(source: TemplateSource, lines: MappedLines): ParsedScript {
  const { file } = source
  const framework = file.slice(file.lastIndexOf('.') + 1)
  const exported = source.script.program.body.find(
    (node) => node.type === 'ExportDefaultDeclaration',
  )
  const options = framework === 'vue' && exported ? optionsIn(exported.declaration) : undefined
  const script = { ...source.script, options }

  let translation: Translation
  try {
    translation = TRANSLATORS[framework]({ ...source, script })
  } catch (error) {
    const offset = error instanceof TemplateFault ? error.offset : 0
    const message = isStackOverflow(error) ? 'It is nested too deeply' : (error as Error).message
    const isUnsupported = error instanceof UnsupportedTemplate
    return { ...script, templateFailure: { message, offset, isUnsupported } }
  }

  // Astro leaves elements in the values of attributes, and Vue takes types in any template.
  const dialect = { astro: 'tsx', vue: script.isJavaScript ? 'ts' : undefined }[framework]
  const { module, instance } = translation
  const mark: Part = { text: ';debugger;', start: 0, end: 0 }
  const parts = [...module, mark, ...instance]
  const added = parseAfter(script, lines, parts, (dialect as Dialect) ?? script.dialect)
  if (!('program' in added)) return { ...script, templateFailure: added }

  const statements = added.program.body.filter(({ type }) => type !== 'EmptyStatement')
  const split = statements.findIndex(({ type }) => type === 'DebuggerStatement')
  const template = statements.slice(split + 1)
  const body = [...statements.slice(0, split), ...script.program.body, ...template]
  return { ...joined(script, added, body), template }
}

/** Parses generated code at the offsets that it has after the script's. */
function parseAfter(
  script: ParsedScript,
  lines: MappedLines,
  parts: readonly Part[],
  dialect: Dialect,
): ReturnType<typeof parseCode> {
  const offset = Math.max(script.code.length, lines.end) + 1
  const code = lines.place(parts, offset)
  if (mayBeDeep(code)) return { message: 'It is nested too deeply', offset: 0 }
  const parsed = parseCode(' '.repeat(offset) + code, dialect)
  // The parser's own words may be about code that nobody wrote.
  return 'program' in parsed ? parsed : { ...parsed, message: 'This code does not parse' }
}

function joined(
  script: ParsedScript,
  added: Pick<ParsedScript, 'program' | 'comments' | 'code'>,
  body: ast.Program['body'],
): ParsedScript {
  return {
    ...script,
    program: { ...script.program, body, start: 0, end: added.code.length },
    comments: [...script.comments, ...added.comments],
    code: script.code + added.code.slice(script.code.length),
  }
}
