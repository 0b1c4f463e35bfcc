/** Turns the markup of an `.astro` file, and the scripts that it sends to the browser, into code. */
import { type Excerpt, excerptOf, type Part, quoted } from '../generated-code.ts'
import { mayBeDeep } from '../nesting.ts'
import { parseCode, TOO_DEEP } from '../parse.ts'
import { topLevelNames } from '../top-level.ts'
import { parseAstro } from './astro-trees.ts'
import { type Element, writeMarkup } from './markup.ts'
import { blanked, TemplateFault, type TemplateSource, Translation } from './template.ts'

const RUNS_IN_BROWSER = /^(?:module|(?:text|application)\/(?:javascript|partytown))$/

export function translateAstro({ text, script, parser }: TemplateSource): Translation {
  const out = new Translation()
  const frontmatter = script.component!.instanceScript
  const fenced = frontmatter ? [{ start: 0, end: frontmatter.end + '---'.length }] : []
  const scripts: Element[] = []
  writeMarkup(parseAstro(text, blanked(text, fenced), parser), out, (one) => scripts.push(one))

  const taken = new Set(topLevelNames(script).keys())
  for (const { attributes, script: code } of scripts) {
    const literal = (name: string): Excerpt | undefined => {
      const value = attributes.find((attribute) => attribute.name === name)?.value
      return Array.isArray(value) ? undefined : value
    }
    const src = literal('src')
    // With another attribute, Astro leaves the tag as it is, and `src` is an address.
    if (src && attributes.length === 1 && !/^(?:https?:)?\/\//.test(src.text)) {
      out.write('() => import(', quoted(src.text, src), ');')
    }
    if (code && RUNS_IN_BROWSER.test(literal('type')?.text ?? 'module')) {
      writeScript(code, taken, out)
    }
  }
  return out
}

/** It is a module of its own, and runs later. So its imports must not meet the frontmatter's names. */
function writeScript(code: Excerpt, taken: Set<string>, out: Translation): void {
  const parsed = mayBeDeep(code.text) ? TOO_DEEP : parseCode(code.text, 'ts')
  if (!('program' in parsed)) throw new TemplateFault(parsed.message, code.start + parsed.offset)

  const part = (start: number, end: number): Excerpt => ({
    ...excerptOf(code.text, { start, end }),
    start: code.start + start,
    end: code.start + end,
  })
  const body: Part[] = []
  let written = 0

  for (const node of parsed.program.body) {
    if (node.type === 'ImportDeclaration') {
      let copied = node.start
      for (const { local, start, type } of node.specifiers) {
        if (taken.has(local.name)) {
          const alias = `$$${local.name}_${code.start + local.start}`
          const isShort =
            type === 'ImportSpecifier' && !/\sas\s/.test(part(start, local.start).text)
          out.module.push(
            part(copied, isShort ? local.end : local.start),
            isShort ? ` as ${alias}` : alias,
          )
          body.push(`;const ${local.name} = ${alias};`)
          copied = local.end
        }
        taken.add(local.name)
      }
      out.module.push(part(copied, node.end), '\n;')
    } else if (!node.type.startsWith('Export')) continue

    // Nothing can import it, so what it exports is only declared.
    const declaration = 'declaration' in node ? node.declaration : undefined
    if ('source' in node && node.source && node.type !== 'ImportDeclaration') {
      out.module.push('import ', part(node.source.start, node.source.end), ';')
    }
    body.push(part(written, node.start), ';')
    written = declaration?.start ?? node.end
  }
  out.write('async () => {', body, part(written, code.text.length), '\n};')
}
