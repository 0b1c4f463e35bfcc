/** Turns the markup of a `.svelte` file into code, from the tree of `svelte/compiler`. */
import type { AST } from 'svelte/compiler'
import {
  type Excerpt,
  excerptOf,
  HAND_ON,
  READ_STORE,
  RUN_LATER,
  RUN_NOW,
  spelled,
} from '../generated-code.ts'
import { topLevelNames } from '../top-level.ts'
import {
  blanked,
  grouped,
  isPath,
  type Prop,
  TemplateFault,
  type TemplateSource,
  Translation,
  wordsIn,
} from './template.ts'

/** A preprocessor may be needed to read it. One that is indented may stand in a string. */
const STYLE =
  /^(<style\b[^<>]*>)([^]*?)(?:<\/style|$(?![^]))|(<style\b[^<>]*\blang=[^<>]*>)([^]*?)(?:<\/style|$(?![^]))/dgm
const RUNE = /^\$(?:state|derived|effect|props|bindable|inspect|host)$/

export function translateSvelte(source: TemplateSource): Translation {
  const translator = new SvelteTranslator(source.text)
  translator.fragment(parse(source).fragment)
  declareStores(source, translator.out)
  return translator.out
}

function parse({ text, script, parser }: TemplateSource): AST.Root {
  const styles = Array.from(text.matchAll(STYLE), ({ indices }) => (indices![2] ?? indices![4])!)
  const markup = blanked(text, [
    ...script.component!.scripts,
    ...styles.map(([start, end]) => ({ start, end })),
  ])
  try {
    return parser!.parse(markup, { modern: true }) as AST.Root
  } catch (error) {
    const { message, position } = error as Error & { position?: [number, number] }
    if (!position) throw error
    throw new TemplateFault(message.split('\n')[0], position[0])
  }
}

/** `$cart` is whatever the store `cart` holds, and no global. */
function declareStores({ text, script }: TemplateSource, out: Translation): void {
  const names = topLevelNames(script)
  for (const { 0: word, index: start } of wordsIn(text)) {
    if (word[0] !== '$' || RUNE.test(word) || names.has(word)) continue
    const store = word.slice(1)
    if (!names.delete(store)) continue
    const at = { start, end: start + word.length }
    out.write(
      spelled('var ', { start, end: start }),
      spelled(word, at),
      ` = ${READ_STORE}(`,
      spelled(store, at),
      ');',
    )
  }
}

class SvelteTranslator {
  readonly out = new Translation()
  readonly #text: string

  constructor(text: string) {
    this.#text = text
  }

  fragment({ nodes }: AST.Fragment): void {
    for (const node of nodes) this.out.inside(node.start, () => this.#node(node))
  }

  #block(fragment: AST.Fragment | null | undefined): void {
    if (!fragment?.nodes.length) return
    // Only a block that declares something is written, which keeps the code shallow.
    const declares = fragment.nodes.some(({ type }) => /^(?:Const|Declaration|Snippet)/.test(type))
    if (declares) this.out.write('{')
    this.fragment(fragment)
    if (declares) this.out.write('}')
  }

  #node(node: AST.Fragment['nodes'][number]): void {
    const { out } = this
    switch (node.type) {
      case 'Text':
      case 'Comment':
      case 'DebugTag':
        return
      case 'ExpressionTag':
      case 'HtmlTag':
      case 'RenderTag':
      case 'AttachTag':
        return out.evaluate(this.#code(node.expression))
      case 'ConstTag':
      case 'DeclarationTag': {
        const start = node.start + /^\{\s*@?/.exec(this.#code(node).text)![0].length
        return out.write(this.#code({ start, end: node.end - 1 }), '\n;')
      }
      case 'IfBlock':
        out.evaluate(this.#code(node.test))
        this.#block(node.consequent)
        return this.#block(node.alternate)
      case 'KeyBlock':
        out.evaluate(this.#code(node.expression))
        return this.#block(node.fragment)
      case 'EachBlock':
        return this.#each(node)
      case 'AwaitBlock':
        return this.#await(node)
      case 'SnippetBlock':
        return this.#snippet(node)
      default:
        if ('attributes' in node) return this.#element(node)
        throw unknownSyntax(node)
    }
  }

  #each({ expression, context, index, key, body, fallback }: AST.EachBlock): void {
    const { out } = this
    const item = context ? this.#code(context) : '$$item'
    out.write('for (const ', item, ' of ', grouped(this.#code(expression)), ') {')
    if (index) out.write(`const ${index} = 0;`)
    if (key) out.evaluate(this.#code(key))
    this.#block(body)
    out.write('}')
    this.#block(fallback)
  }

  #await(node: AST.AwaitBlock): void {
    const { out } = this
    this.#block(node.pending)
    const value = node.value ? this.#code(node.value) : '$$value'
    out.write('try { const ', value, ' = await ', grouped(this.#code(node.expression)), ';')
    this.#block(node.then)
    out.write('} catch (', node.error ? this.#code(node.error) : '$$error', ') {')
    this.#block(node.catch)
    out.write('}')
  }

  /** It is async so that an `{#await}` may stand in it. */
  #snippet({ expression, parameters, body }: AST.SnippetBlock): void {
    const { out } = this
    const name = this.#code(expression)
    out.write({ ...name, text: 'async function ', end: name.start }, name, '(')
    for (const parameter of parameters) out.write(this.#code(parameter), ',')
    out.write(') {')
    this.#block(body)
    out.write('}')
  }

  #element(node: AST.ElementLike): void {
    const { out } = this
    const isComponent = /^(?:Component|SvelteComponent|SvelteSelf|SlotElement)$/.test(node.type)
    const props = node.attributes.flatMap((attribute) => this.#attribute(attribute, isComponent))
    const start = node.start + 1

    if (node.type === 'SvelteElement' && 'start' in node.tag) out.evaluate(this.#code(node.tag))
    if (node.type === 'SvelteComponent') out.renderChosen(this.#code(node.expression), props)
    else if (node.type === 'Component') {
      out.render(this.#code({ start, end: start + node.name.length }), props)
    } else if (props.length > 0) out.render(HAND_ON, props)
    out.write(';')

    const given = node.attributes.filter((attribute) => attribute.type === 'LetDirective')
    const snippets = node.fragment.nodes.filter((child) => child.type === 'SnippetBlock')
    if (given.length + snippets.length === 0) return this.#block(node.fragment)

    out.write(RUN_NOW, '(async (')
    for (const { expression, name } of given) {
      out.write(expression ? this.#code(expression) : name, ',')
    }
    out.write(') => {')
    this.fragment(node.fragment)
    // The component is given the snippets that stand directly in it.
    for (const { expression } of snippets) out.hand(RUN_NOW, this.#code(expression))
    out.write('});')
  }

  /** Writes what it evaluates or runs, and returns what it hands to the element. */
  #attribute(attribute: AST.ElementLike['attributes'][number], isOfComponent: boolean): Prop[] {
    const { out } = this
    const prop = (node: object, isHandler: boolean): Prop => ({
      value: grouped(this.#code(node)),
      isHandler,
    })

    switch (attribute.type) {
      case 'Attribute':
      case 'StyleDirective': {
        const tags = [attribute.value]
          .flat()
          .filter((part) => part !== true && 'expression' in part)
        const isHandler = /^on(?!ly$|ce$|line$)./.test(attribute.name)
        // The values in an object of classes are only tested.
        if (isOfComponent && attribute.name !== 'class') {
          return tags.map(({ expression }) => {
            const { start: at, end } = this.#code(expression)
            const named = { name: attribute.name, at, end }
            const callback = isHandler ? named : { ...named, isPlain: true as const }
            return { ...prop(expression, isHandler), callback }
          })
        }
        for (const { expression } of tags) {
          if (isHandler) out.listen(this.#code(expression))
          else out.evaluate(this.#code(expression))
        }
        return []
      }
      case 'SpreadAttribute': {
        const callback = { at: attribute.start, end: attribute.end, isSpread: true } as const
        return [{ ...prop(attribute.expression, false), callback }]
      }
      case 'OnDirective':
      case 'AttachTag':
        if (attribute.expression) out.listen(this.#code(attribute.expression))
        return []
      case 'BindDirective':
      case 'ClassDirective': {
        const { expression } = attribute
        if (attribute.type === 'BindDirective' && expression.type === 'SequenceExpression') {
          out.hand(RUN_NOW, this.#code(expression.expressions[0]))
          out.hand(RUN_LATER, this.#code(expression.expressions.at(-1)!))
          return []
        }
        const code = this.#code(expression)
        const isProp =
          isOfComponent && attribute.type === 'BindDirective' && attribute.name !== 'this'
        if (!isProp) out.evaluate(code)
        // The element writes to the store.
        if (attribute.type === 'BindDirective' && code.text.startsWith('$')) {
          out.write(RUN_LATER, '(() => (', grouped(code), ' = null));')
        }
        const callback = {
          name: attribute.name,
          at: code.start,
          end: code.end,
          isPlain: true,
        } as const
        return isProp ? [{ ...prop(expression, false), callback }] : []
      }
      case 'UseDirective':
      case 'TransitionDirective':
      case 'AnimateDirective':
        this.#action(attribute)
        return []
      case 'LetDirective':
        return []
      default:
        throw unknownSyntax(attribute)
    }
  }

  /** Actions, transitions and animations are called with the element, once it is in the page. */
  #action(directive: AST.UseDirective | AST.TransitionDirective | AST.AnimateDirective): void {
    const { name, expression } = directive
    const start = this.#text.indexOf(':', directive.start) + 1
    if (!isPath(name)) throw new TemplateFault(`\`${name}\` is no name of a function`, start)
    const argument = expression ? grouped(this.#code(expression)) : ''
    this.out.write(
      'async () => ',
      this.#code({ start, end: start + name.length }),
      '(null, ',
      argument,
      ');',
    )
  }

  /** Svelte's types leave out the offsets that its expressions have. */
  #code(node: object): Excerpt {
    return excerptOf(this.#text, node as { start: number; end: number })
  }
}

function unknownSyntax({ type, start }: AST.BaseNode): TemplateFault {
  return new TemplateFault(`Svelte's \`${type}\` is not known here`, start)
}
