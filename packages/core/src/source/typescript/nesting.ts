/**
 * A quick, rough scan for code that might nest deeply enough to overflow the parser's native
 * stack. The parser survives several times each of these figures.
 */
const SAFE_BRACKETS = 400
const SAFE_LINKS = 1500

/** Keywords that nest what follows them, with no bracket or operator. */
const NESTING_WORD =
  /\b(?:if|while|for|do|with|typeof|void|await|yield|delete|new|keyof|extends|as|satisfies|in|instanceof)\b/g

const [OTHER, OPENER, CLOSER, OPERATOR, SEPARATOR, QUOTE, BACKTICK, SLASH, ANGLE] = Array(9).keys()
const KINDS = new Uint8Array(128)
const MEMBERS = ['', '([{', ')]}', '.+-*%|&^?:=!~@', ',;', `"'`, '`', '/', '<>']
for (const [kind, characters] of MEMBERS.entries()) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind
}

/** Each matches from its opening mark on. One that is never closed ends with its line. */
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,9999}"?|'[^'\\\n]*(?:\\.[^'\\\n]*){0,9999}'?/sy
const COMMENT_OR_REGEX =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=[(,=:[!&|?{;]\s?)\/(?:[^/\\\n]|\\.){0,9999}\/?/y
const TEMPLATE_TEXT_END = /\\.|`|\$\{/gs

/** An open bracket, or the file. */
interface Level {
  /** Operators and bracket pairs since the last `,` or `;`, with those of the levels around it. */
  links: number
  /** Those of the levels around it alone. */
  outerLinks: number
  /** Its nesting words so far, with those of the levels around it. `else` outlasts a `;`. */
  words: number
  isInTemplate: boolean
}

export function mayBeDeep(code: string): boolean {
  if (code.length <= SAFE_LINKS) return false
  return new Scan(code, nestingWordsIn(code)).findsDepth()
}

/** Their offsets, or none if there are too few to matter. */
function nestingWordsIn(code: string): number[] {
  const offsets: number[] = []
  for (NESTING_WORD.lastIndex = 0; NESTING_WORD.test(code);) offsets.push(NESTING_WORD.lastIndex)
  return offsets.length > SAFE_LINKS ? offsets : []
}

function nextMark(code: string, from: number): number {
  let at = from
  for (; at < code.length; at++) {
    const character = code.charCodeAt(at)
    if (character < KINDS.length && KINDS[character] !== OTHER) break
  }
  return at
}

class Scan {
  readonly #code: string
  readonly #words: readonly number[]
  readonly #outer: Level[] = []
  #level: Level = { links: 0, outerLinks: 0, words: 0, isInTemplate: false }
  #at = 0
  #nextWord = 0
  /** Neither a comma nor a semicolon closes these. */
  #typeArguments = 0
  #elements = 0

  constructor(code: string, words: readonly number[]) {
    this.#words = words
    this.#code = code
  }

  findsDepth(): boolean {
    for (const code = this.#code; (this.#at = nextMark(code, this.#at)) < code.length; this.#at++) {
      if (this.#words.length > 0 && this.#hasTooManyWords()) return true
      this.#take(KINDS[code.charCodeAt(this.#at)])
      const links = Math.max(this.#level.links, this.#typeArguments, this.#elements)
      if (links > SAFE_LINKS || this.#outer.length > SAFE_BRACKETS) return true
    }
    return this.#hasTooManyWords()
  }

  #hasTooManyWords(): boolean {
    const words = this.#words
    for (; this.#nextWord < words.length && words[this.#nextWord] <= this.#at; this.#nextWord++) {
      this.#level.words++
    }
    return this.#level.words > SAFE_LINKS
  }

  #take(kind: number): void {
    switch (kind) {
      case OPENER:
        return this.#open(false)
      case CLOSER:
        return this.#close()
      case OPERATOR:
        this.#level.links++
        return
      case SEPARATOR:
        this.#level.links = this.#level.outerLinks
        return
      case QUOTE:
        this.#skip(STRING)
        return
      case BACKTICK:
        this.#level.links++
        return this.#skipTemplateText()
      case SLASH:
        if (!this.#skip(COMMENT_OR_REGEX)) this.#level.links++
        return
      case ANGLE:
        return this.#takeAngle()
    }
  }

  #open(isInTemplate: boolean): void {
    const links = ++this.#level.links
    this.#outer.push(this.#level)
    this.#level = { links, outerLinks: links, words: this.#level.words, isInTemplate }
  }

  #close(): void {
    const { isInTemplate } = this.#level
    this.#level = this.#outer.pop() ?? this.#level
    if (isInTemplate) this.#skipTemplateText()
  }

  #takeAngle(): void {
    const [before, mark, after] = [-1, 0, 1].map((offset) => this.#code[this.#at + offset])
    const closesElement = mark === '<' ? after === '/' : before === '/'
    this.#level.links++

    if (mark === '<') this.#typeArguments++
    else if (before !== '=' && this.#typeArguments > 0) this.#typeArguments--

    if (closesElement) this.#elements = Math.max(0, this.#elements - 1)
    else if (mark === '<' && !/[\w$]/.test(before ?? '')) this.#elements++
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at
    if (!pattern.test(this.#code)) return false
    this.#at = pattern.lastIndex - 1
    return true
  }

  #skipTemplateText(): void {
    TEMPLATE_TEXT_END.lastIndex = this.#at + 1
    let mark: string | undefined
    do mark = TEMPLATE_TEXT_END.exec(this.#code)?.[0]
    while (mark?.startsWith('\\'))

    this.#at = mark ? TEMPLATE_TEXT_END.lastIndex - 1 : this.#code.length
    if (mark === '${') this.#open(true)
  }
}
