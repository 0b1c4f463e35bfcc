/** `Cart.total()` means the same as `Cart::total`, and a path may be given as a clause has it. */
export function wordsOf(query: string): string[] {
  return query
    .toLowerCase()
    .replace(/[()$;`]/g, '')
    .replace(/^\s*(?:invokes|forbid\s+transitive|@sage)\s+(?=\S)/, '')
    .replace(/(?<![\w:])(?:crate::|self\.)(?=\w)/g, '')
    .split(/\s+|(?<=\w)\.(?=\w)/)
    .filter(Boolean)
}
