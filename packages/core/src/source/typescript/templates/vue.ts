/** Turns the template of a `.vue` file into code, from the tree of `@vue/compiler-dom`. */
import type * as vue from '@vue/compiler-dom'
import type * as ast from 'oxc-parser'
import type { Callback } from '../../facts.ts'
import {
  type Excerpt,
  excerptOf,
  HAND_ON,
  OPTIONS,
  type Part,
  quoted,
  RUN_LATER,
  RUN_NOW,
  RUN_OPTIONS,
  spelled,
} from '../generated-code.ts'
import {
  DIRECTIVE_HOOKS,
  hooksOf,
  LATER_OPTIONS,
  pascalize,
  propertiesOf,
  RENDERING_OPTIONS,
} from '../vue-options.ts'
import {
  grouped,
  isPath,
  type Prop,
  TemplateFault,
  type TemplateSource,
  Translation,
  UnsupportedTemplate,
} from './template.ts'
import { memberOf, VueScope } from './vue-scope.ts'

/** The parser's enums are values, which would load it. */
const [ELEMENT, INTERPOLATION, ATTRIBUTE, COMPONENT_TAG] = [1, 5, 6, 1]
const kindOf = (node: { type: number }): number => node.type
const isElement = (node: vue.Node): node is vue.ElementNode => kindOf(node) === ELEMENT
const isAttribute = (node: vue.Node): node is vue.AttributeNode => kindOf(node) === ATTRIBUTE

const BUILT_IN =
  /^(?:Transition|TransitionGroup|KeepAlive|Teleport|Suspense|Component|Slot|Template)$/
const PLAIN_DIRECTIVE = /^(?:if|else|else-if|show|html|text|model|memo|once|cloak|pre)$/
const FUNCTION = /^\s*(?:async\s*)?(?:\([^)]*\)|[\w$]+)\s*(?::[^=]+)?=>|^\s*(?:async\s+)?function\b/
const IN_STYLE =
  /\/\*[^]*?(?:\*\/|$)|v-bind\(\s*(?:'([^']*)'|"([^"]*)"|((?:[^()'"]|\([^()]*\))+))/dg
const RESOLVED_BY_NAME = /\bresolveComponent\(\s*['"`]([\w-]+)['"`]/dg

export function translateVue(source: TemplateSource): Translation {
  const { text, parser } = source
  const onError = ({ message, loc }: vue.CompilerError): never => {
    throw new TemplateFault(message, loc?.start.offset ?? 0)
  }
  const root = parser!.parse(text, { parseMode: 'sfc', onError }) as vue.RootNode
  return new VueTranslator(source).translate(root.children.filter(isElement))
}

function attributeOf({ props }: vue.ElementNode, name: string): Excerpt | undefined {
  const value = props.filter(isAttribute).find((prop) => prop.name === name)?.value
  if (!value) return undefined
  const start = value.loc.start.offset + Number(/^['"]/.test(value.loc.source))
  return { text: value.content, start, end: start + value.content.length }
}

/** The elements that take the listeners which the component does not declare. */
function rootsIn(block: vue.ElementNode): vue.ElementNode[] {
  const roots = block.children.filter(isElement)
  // This list grows while it is read.
  for (const { tag, children } of roots) {
    if (BUILT_IN.test(pascalize(tag))) roots.push(...children.filter(isElement))
  }
  return roots
}

class VueTranslator {
  readonly #source: TemplateSource
  readonly #scope: VueScope
  readonly #out = new Translation()
  readonly #roots = new Set<vue.ElementNode>()

  constructor(source: TemplateSource) {
    this.#source = source
    this.#scope = new VueScope(source)
  }

  translate(blocks: vue.ElementNode[]): Translation {
    const result = new Translation()
    for (const block of blocks) {
      const src = attributeOf(block, 'src')
      if (block.tag === 'template') this.#template(block, src)
      else if (block.tag === 'style') this.#style(block)
      else if (block.tag === 'script' && src) importScript(src, result)
    }
    for (const { 1: name, indices } of this.#source.script.code.matchAll(RESOLVED_BY_NAME)) {
      const [start, end] = indices![1]!
      this.#out.write(HAND_ON, '(', this.#scope.component({ text: name, start, end }), ');')
    }

    runOptions(this.#source, result)
    result.write(this.#scope.around(this.#out.instance))
    for (const part of this.#scope.imports()) result.module.push(part)
    return result
  }

  #template(block: vue.ElementNode, src: Excerpt | undefined): void {
    const language = attributeOf(block, 'lang')
    if (src) throw new UnsupportedTemplate('It is kept in another file', src.start)
    if (language && language.text !== 'html') {
      throw new UnsupportedTemplate(`It is written in ${language.text}`, language.start)
    }
    for (const root of rootsIn(block)) this.#roots.add(root)
    this.#children(block)
  }

  #style({ innerLoc }: vue.ElementNode): void {
    for (const { indices } of innerLoc?.source.matchAll(IN_STYLE) ?? []) {
      const [start, end] = indices!.slice(1).find(Boolean) ?? []
      if (start === undefined || end === undefined) continue
      const range = { start: innerLoc!.start.offset + start, end: innerLoc!.start.offset + end }
      this.#out.evaluate(this.#scope.use(excerptOf(this.#source.text, range)))
    }
  }

  #children({ children, loc }: vue.ElementNode): void {
    this.#out.inside(loc.start.offset, () => {
      for (const child of children) {
        if (isElement(child)) this.#element(child)
        if (kindOf(child) !== INTERPOLATION) continue
        const code = this.#code((child as vue.InterpolationNode).content)
        if (code) this.#out.evaluate(code)
      }
    })
  }

  #element(element: vue.ElementNode): void {
    const out = this.#out
    const directives = element.props.filter((prop) => !isAttribute(prop)) as vue.DirectiveNode[]
    const named = (name: string): vue.DirectiveNode | undefined =>
      directives.find((directive) => directive.name === name)

    // `v-if` is decided before `v-for` declares anything.
    const condition = this.#code((named('if') ?? named('else-if'))?.exp)
    if (condition) out.evaluate(condition)
    const loop = named('for')
    if (loop) this.#openLoop(loop)

    this.#tag(element, directives)

    const slot = this.#code(named('slot')?.exp)
    if (slot) out.write(RUN_NOW, '(async (', slot, '\n) => {')
    this.#children(element)
    if (slot) out.write('});')
    if (loop) out.write('}')
  }

  #openLoop({ forParseResult: loop, loc }: vue.DirectiveNode): void {
    const list = this.#code(loop?.source)
    if (!loop || !list) throw new TemplateFault('`v-for` has no valid expression', loc.start.offset)

    this.#out.write('for (const ', this.#code(loop.value) ?? '$$item', ' of ', grouped(list), ') {')
    for (const counter of [this.#code(loop.key), this.#code(loop.index)]) {
      if (counter) this.#out.write('const ', counter, ' = 0;')
    }
  }

  #tag(element: vue.ElementNode, directives: vue.DirectiveNode[]): void {
    const out = this.#out
    const start = element.loc.start.offset + 1
    const isDynamic = pascalize(element.tag) === 'Component'
    const isOwn =
      (element.tagType as number) === COMPONENT_TAG && !BUILT_IN.test(pascalize(element.tag))
    const takesProps = isOwn || isDynamic || element.tag === 'slot'
    const props: Prop[] = []
    let chosen: Excerpt | undefined

    for (const directive of directives) {
      const { name, arg } = directive
      const key = arg && 'isStatic' in arg && arg.isStatic ? arg.content : undefined
      const computedKey = key === undefined ? this.#code(arg) : undefined
      if (computedKey) out.evaluate(computedKey)
      if (/^(?:if|else-if|for|slot)$/.test(name)) continue

      // `:title` is short for `:title="title"`.
      const value = this.#code(directive.exp ?? (name === 'bind' ? arg : undefined))
      const isHandler = name === 'on' || key === 'ref' || /^on[A-Z]/.test(key ?? '')
      const callback = value && key && isHandler ? callbackOf(name, key, value) : undefined
      if (name !== 'on' && name !== 'bind') this.#directive(directive, value)
      else if (!value) continue
      else if (name === 'on' && arg) {
        this.#handler(value)
        if (isOwn && callback) props.push({ value: ['null'], isHandler: false, callback })
      } else if (name === 'on' && /^\s*\{/.test(value.text)) {
        out.write('() => ', HAND_ON, grouped(value), ';')
      } else if (isDynamic && key === 'is') chosen = value
      else if ((takesProps && key !== 'class') || isHandler || !arg) {
        props.push({ value: grouped(value), isHandler, callback })
      } else out.evaluate(value)
    }

    const isSpread = directives.some(({ name, arg }) => !arg && (name === 'bind' || name === 'on'))
    if (takesProps && (isSpread || this.#roots.has(element))) {
      const callback = { at: start, end: start, isInherited: true } as const
      props.push({ value: ['null'], isHandler: false, callback })
    }

    const is = attributeOf(element, 'is')
    const tag = { text: element.tag, start, end: start + element.tag.length }
    const alias = is && (isDynamic || is.text.startsWith('vue:')) ? is : undefined
    const name = alias ? spelled(alias.text.replace(/^vue:/, ''), alias) : isOwn && tag

    if (chosen) out.renderChosen(chosen, props)
    else if (name) out.render(this.#scope.component(name), props)
    else if (props.length > 0) out.render(HAND_ON, props)
    else return
    out.write(';')
  }

  /** Unlike Svelte and JSX, Vue takes any other code than a function for the body of one. */
  #handler(code: Excerpt): void {
    if (isPath(code.text) || FUNCTION.test(code.text)) this.#out.listen(code)
    else if (code.text.includes(';')) this.#out.write('($event) => {', code, '\n};')
    else this.#out.write('($event) => ', grouped(code), ';')
  }

  /** A directive is a function, or an object of hooks. */
  #directive({ name, loc }: vue.DirectiveNode, value: Excerpt | undefined): void {
    const out = this.#out
    if (PLAIN_DIRECTIVE.test(name)) return value && out.evaluate(value)

    const start = loc.start.offset
    const at = { text: name, start, end: start + `v-${name}`.length }
    const { directive, isKnown } = this.#scope.directive(at)
    if (!isKnown) {
      // Only a call has candidates by name.
      out.write('() => ', directive, '();')
      return value && out.hand(RUN_LATER, value)
    }
    out.write(RUN_LATER, '(', directive, ',')
    for (const hook of DIRECTIVE_HOOKS) out.write(memberOf(directive, hook, at), ',')
    out.write(value ? grouped(value) : '', ');')
  }

  #code(node: vue.ExpressionNode | undefined): Excerpt | undefined {
    if (!node || !('content' in node) || !node.content.trim()) return undefined
    const { start, end } = node.loc
    const text = node.isStatic
      ? pascalize(node.content).replace(/^./, node.content[0])
      : node.content
    // The place of a computed key includes its brackets.
    const bracket = Number(node.loc.source === `[${text}]`)
    return this.#scope.use({ text, start: start.offset + bracket, end: end.offset - bracket })
  }
}

/** `<script src>` gives the options. The extractor passes on the other file's other exports. */
function importScript(src: Excerpt, out: Translation): void {
  out.module.push(`import ${OPTIONS} from `, ...quoted(src.text, src), ';')
  runUnseenOptions([spelled(OPTIONS, src)], src, out)
}

/** An instance runs the hooks of its options, and those of the options that they take in. */
function runOptions(
  { script: { options, program, code } }: TemplateSource,
  out: Translation,
): void {
  if (!options) {
    const exported = program.body.find((node) => node.type === 'ExportDefaultDeclaration')
    const value = exported?.declaration
    if (value?.type === 'Identifier') runUnseenOptions([excerptOf(code, value)], value, out)
    return
  }

  for (const { path, key, runs } of hooksOf(options)) {
    // The template's scope calls this one, for what it returns.
    if (path[0] === 'setup') continue
    const hook = path.reduce<Part[]>((object, name) => memberOf(object, name, key), [OPTIONS])
    out.write(runs === 'now' ? RUN_NOW : RUN_LATER, '(', hook, ');')
  }

  const properties = propertiesOf(options)
  const mixins = properties.get('mixins')?.value
  const bases: (ast.Node | null | undefined)[] = [
    properties.get('extends')?.value,
    ...(mixins?.type === 'ArrayExpression' ? mixins.elements : [mixins]),
  ]
  for (const base of bases) {
    if (!base) continue
    const value = base.type === 'SpreadElement' ? base.argument : base
    out.write('{ const $mixin = ', grouped(excerptOf(code, value)), ';')
    runUnseenOptions([spelled('$mixin', base)], base, out)
    out.write('}')
  }
}

/** Of options that are written elsewhere, any hook may exist. One that does not is no edge. */
function runUnseenOptions(options: Part[], at: ast.Span, out: Translation): void {
  const hooks = (names: string[]): Part[] =>
    names.flatMap((name) => [...memberOf(options, name, at), ','])
  out.write(RUN_NOW, '(', hooks(RENDERING_OPTIONS), ');')
  out.write(RUN_LATER, '(', hooks(LATER_OPTIONS), ');')
  out.write(spelled(RUN_OPTIONS, at), '(', options, ');')
}

function callbackOf(directive: string, key: string, { start: at, end }: Excerpt): Callback {
  return directive === 'on'
    ? { name: `on${pascalize(key)}`, at, end, isListener: true }
    : { name: key, at, end }
}
