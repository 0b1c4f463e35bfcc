/** What the translators of templates share: their input, their output, and the code for props. */
import type { Callback } from '../../facts.ts'
import type { ParsedScript } from '../parse.ts'
import {
  CALLBACKS,
  type Excerpt,
  HAND_ON,
  type Part,
  RUN_LATER,
  RUN_NOW,
  spelled,
} from '../generated-code.ts'
import type { Surroundings } from '../surroundings.ts'

export interface TemplateSource extends Surroundings {
  readonly file: string
  readonly text: string
  readonly script: ParsedScript
}

/** A template that cannot be read. The file's scripts still count. */
export class TemplateFault extends Error {
  readonly offset: number

  constructor(message: string, offset: number) {
    super(message)
    this.offset = offset
  }
}

/** A kind of template that is never read, so no edit can mend it. */
export class UnsupportedTemplate extends TemplateFault {}

export interface Prop {
  readonly value: Part[]
  readonly isHandler: boolean
  /** Its name and place, so that it is known whether the component calls it as it renders. */
  readonly callback?: Callback
}

const MOST_DEPTH = 300
const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`
const IDENTIFIER = new RegExp(`^${NAME}$`, 'u')
const PATH = new RegExp(String.raw`^\s*${NAME}(?:\s*[?!]?\.\s*${NAME}|\[[^\][]+\])*\s*$`, 'u')
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
   export extends false finally for function if implements import in instanceof interface let new
   null package private protected public return static super switch this throw true try typeof var
   void while with yield`.split(/\s+/),
)

export const isVariableName = (text: string): boolean =>
  IDENTIFIER.test(text) && !RESERVED.has(text)

/** `save`, `cart.save` or `actions[name]`. */
export const isPath = (text: string): boolean => PATH.test(text)

export const wordsIn = (text: string): RegExpExecArray[] => [
  ...text.matchAll(/(?<![\p{ID_Continue}$])[\p{ID_Start}$_][\p{ID_Continue}$]*/gu),
]

/** An expression may end in a line comment. */
export const grouped = (code: Part): Part[] => ['(', code, '\n)']

/** Keeps every offset and every line. */
export function blanked(text: string, ranges: Iterable<{ start: number; end: number }>): string {
  let result = ''
  for (const { start, end } of [...ranges].sort((a, b) => a.start - b.start)) {
    if (start < result.length) continue
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ')
  }
  return result + text.slice(result.length)
}

/** The code that a template stands for. */
export class Translation {
  /** Runs once, when the file loads. */
  readonly module: Part[] = []
  /** Runs for each instance, after its script. */
  readonly instance: Part[] = []
  #depth = 0

  write(...parts: (Part | Part[])[]): void {
    for (const part of parts.flat()) this.instance.push(part)
  }

  /** A statement that evaluates an expression. */
  evaluate(code: Excerpt): void {
    this.write(grouped(code), ';')
  }

  /** A statement that hands a value to one of the intrinsics. */
  hand(to: string, code: Excerpt): void {
    this.write(to, '(', grouped(code), ');')
  }

  /** A statement for the function that an element calls on an event. */
  listen(handler: Excerpt): void {
    if (isPath(handler.text)) this.write('() => ', grouped(handler), '();')
    else this.hand(RUN_LATER, handler)
  }

  /** An expression that calls a component. As in JSX, a function among its props is handed on. */
  render(callee: Part | Part[], props: readonly Prop[]): void {
    this.write(callee, '(')
    for (const { value, isHandler, callback } of props) {
      // What value flow finds in a handler then has a place in it.
      const later = callback
        ? spelled(RUN_LATER, { start: callback.at, end: callback.at })
        : RUN_LATER
      this.write(isHandler ? [later, '(', ...value, '),'] : [...value, ','])
    }
    this.listCallbacks(props.flatMap(({ callback }) => callback ?? []))
    this.write(')')
  }

  /** The last argument of a component. */
  listCallbacks(callbacks: readonly Callback[]): void {
    if (callbacks.length > 0) this.write(JSON.stringify(CALLBACKS + JSON.stringify(callbacks)))
  }

  /** The same for a component that an expression chooses. */
  renderChosen(choice: Excerpt, props: readonly Prop[]): void {
    if (isPath(choice.text)) return this.render(grouped(choice), props)
    this.hand(RUN_NOW, choice)
    this.render(HAND_ON, props)
  }

  /** Every step into an element goes through here, which bounds the recursion. */
  inside<Result>(offset: number, step: () => Result): Result {
    if (++this.#depth > MOST_DEPTH) throw new TemplateFault('It is nested too deeply', offset)
    const result = step()
    this.#depth--
    return result
  }
}
