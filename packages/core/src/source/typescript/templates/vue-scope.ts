/** What the names in a Vue template mean: the script's, the options', auto-imports, or the instance's. */
import type * as ast from 'oxc-parser'
import { importOf, specifierAt } from '../auto-imports/statements.ts'
import { unwrap } from '../extract/nodes.ts'
import { type Excerpt, excerptOf, OPTIONS, type Part, spelled } from '../generated-code.ts'
import type { AutoImport } from '../surroundings.ts'
import { topLevelNames } from '../top-level.ts'
import { camelize, pascalize, propertiesOf, type Property } from '../vue-options.ts'
import { isVariableName, type TemplateSource, wordsIn } from './template.ts'

const INSTANCE = '$$instance'
const STATE = '$$state'

/** The only globals that a template sees, and what Vue, its router and vue-i18n put on each instance. */
const GLOBALS = new Set(
  `Infinity undefined NaN isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI
   encodeURIComponent Math Number Date Array Object Boolean String RegExp Map Set JSON Intl BigInt
   console Error Symbol require $emit $nextTick $forceUpdate $slots $route $router
   $t $tc $te $tm $rt $d $n`.split(/\s+/),
)
const MAKES_REF = /^(?:ref|shallowRef|computed|customRef|toRef|defineModel|useTemplateRef)$/

export class VueScope {
  readonly #source: TemplateSource
  /** Only with `<script setup>` does a template see the script's names. */
  readonly #bindings: ReadonlyMap<string, ast.Node>
  readonly #topLevel: ReadonlyMap<string, ast.Node>
  readonly #options: ReadonlyMap<string, Property>
  readonly #groups = new Map<string, Map<string, Property>>()
  /** The first place of each word that may be a variable. */
  readonly #used = new Map<string, Excerpt>()
  readonly #imported = new Map<string, [Excerpt, AutoImport]>()
  /** The declarations of those that Nuxt loads on demand. */
  readonly #lazy = new Map<string, Part[]>()
  #props: ReadonlySet<string> | undefined

  constructor(source: TemplateSource) {
    const { script } = source
    this.#source = source
    this.#topLevel = topLevelNames(script)
    this.#bindings = script.component?.instanceScript ? this.#topLevel : new Map()
    this.#options = propertiesOf(script.options)
  }

  /** Notes the names in an expression. A few too many do no harm. */
  use(code: Excerpt): Excerpt {
    for (const { 0: word, index } of wordsIn(code.text)) {
      const isMember = code.text[index - 1] === '.' && code.text[index - 2] !== '.'
      if (isMember || this.#used.has(word) || !isVariableName(word)) continue
      const start = code.start + index
      this.#used.set(word, { text: word, start, end: start + word.length })
    }
    return code
  }

  /** What a tag calls. One that is registered elsewhere may be any component of that name. */
  component(tag: Excerpt): Part[] {
    const [head, ...members] = tag.text.split('.')
    const names = [head, camelize(head), pascalize(head)]
    const bound = names.find((name) => this.#bindings.has(name))
    if (bound && members.every(isVariableName)) {
      return [this.use(spelled([bound, ...members].join('.'), tag))]
    }
    const name = pascalize(tag.text)
    return this.#registered('components', names, name, tag) ?? memberOf([INSTANCE], name, tag)
  }

  directive(name: Excerpt): { directive: Part[]; isKnown: boolean } {
    const variable = `v${pascalize(name.text)}`
    const names = [name.text, camelize(name.text), pascalize(name.text)]
    const known = this.#bindings.has(variable)
      ? [spelled(variable, name)]
      : this.#registered('directives', names, variable, name)
    return {
      directive: known ?? memberOf([INSTANCE], variable, name),
      isKnown: known !== undefined,
    }
  }

  /** The imports that the build adds for the template. */
  imports(): Part[] {
    return [...this.#imported.values()].flatMap(([local, entry]) =>
      importOf(this.#source.file, local, entry),
    )
  }

  /** Puts the template's statements where each name that they use has its meaning. */
  around(statements: readonly Part[]): Part[] {
    const outer = [...this.#lazy.values()].flat()
    const inner: Part[] = []
    const hasSetup = this.#options.has('setup')

    for (const [name, word] of this.#used) {
      const binding = this.#bindings.get(name)
      if (binding) {
        if (!isRef(binding)) continue
        outer.push(`const $$ref_${name} = `, word, ';')
        inner.push('const ', word, ` = $$ref_${name}.value;`)
      } else if (this.#group('methods').has(name)) {
        inner.push('const ', word, ` = ${OPTIONS}.methods.${name};`)
      } else if (!GLOBALS.has(name) && !this.#isAutoImported(name)) {
        const isOwn = this.#group('computed').has(name) || this.#isProp(name)
        inner.push('const ', word, ` = ${hasSetup && !isOwn ? STATE : INSTANCE}.${name};`)
      }
    }

    const setup = this.#options.get('setup')
    if (setup) outer.push(`const ${STATE} = `, ...memberOf([OPTIONS], 'setup', setup.key), '();')
    const type = this.#propsCall()?.typeArguments?.params[0]
    const stated = type ? [': ', excerptOf(this.#source.text, type)] : []
    return [`(async (${INSTANCE}`, stated, ') => {', outer, '{', inner, statements, '}})();'].flat()
  }

  #registered(group: string, names: string[], global: string, at: Excerpt): Part[] | undefined {
    const key = names.find((name) => this.#group(group).has(name))
    if (key !== undefined) return memberOf([`${OPTIONS}.${group}`], key, at)

    const { file, autoImports } = this.#source
    const entry = autoImports?.components.get(global)
    if (!entry || !isVariableName(global)) return undefined
    if (/^Lazy[A-Z]/.test(global)) {
      const loaded = ['(await import(', ...specifierAt(file, entry, at), '))']
      const value = memberOf(loaded, entry.imported, at)
      if (!this.#lazy.has(global)) {
        this.#lazy.set(global, ['const ', spelled(global, at), ' = ', ...value, ';'])
      }
      return [spelled(global, at)]
    }

    const local = spelled(this.#topLevel.has(global) ? `$$${global}` : global, at)
    if (!this.#imported.has(global)) this.#imported.set(global, [local, entry])
    return [local]
  }

  #group(name: string): Map<string, Property> {
    if (!this.#groups.has(name)) {
      this.#groups.set(name, propertiesOf(this.#options.get(name)?.value))
    }
    return this.#groups.get(name)!
  }

  #isAutoImported(name: string): boolean {
    if (this.#imported.has(name) || this.#lazy.has(name)) return true
    return this.#source.autoImports?.inTemplates.has(name) === true && !this.#isProp(name)
  }

  /** Props may be declared by a type from anywhere in the script, so any key there may be one. */
  #isProp(name: string): boolean {
    if (!this.#props) {
      const { code } = this.#source.script
      const option = this.#options.get('props')
      const ofSetup = this.#propsCall() ? code : ''
      const text = option ? excerptOf(code, option).text : ofSetup
      this.#props = new Set(text.match(/(?<![\w$])[\w$]+(?=\??:|['"]\s*[,\]])/g))
    }
    return this.#props.has(name)
  }

  #propsCall(): ast.CallExpression | undefined {
    const values = this.#source.script.program.body.flatMap((node): (ast.Node | null)[] => {
      if (node.type === 'VariableDeclaration') return node.declarations.map(({ init }) => init)
      return node.type === 'ExpressionStatement' ? [node.expression] : []
    })
    return values
      .map((value) => callOf(value, /^withDefaults$/)?.arguments[0] ?? value)
      .map((value) => callOf(value, /^defineProps$/))
      .find(Boolean)
  }
}

/** The member's name has the place, since that is where a call is reported. */
export function memberOf(object: Part[], name: string, at: ast.Span): Part[] {
  return [...object, '[', spelled(JSON.stringify(name), at), ']']
}

function callOf(value: ast.Node | null, name: RegExp): ast.CallExpression | undefined {
  const call = value && unwrap(value)
  const isCall = call?.type === 'CallExpression' && call.callee.type === 'Identifier'
  return isCall && name.test((call.callee as ast.IdentifierReference).name) ? call : undefined
}

/** A template reads a ref without `.value`. */
function isRef(binding: ast.Node): boolean {
  const isNamed = binding.type === 'VariableDeclarator' && binding.id.type === 'Identifier'
  return isNamed && callOf(binding.init, MAKES_REF) !== undefined
}
