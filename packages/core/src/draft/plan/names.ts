/** Turns the names of the code into names that the model's language can spell. */

const NAME = /^[A-Za-z_]\w*$/
/** `crate.sage` is the manifest, and Windows has no file with any of the other names. */
const NO_FILE_NAME = /^(?:crate|con|prn|aux|nul|com\d|lpt\d)$/i
const FACTORY_VERB = /^(?:create|make|build|new)(?:_|(?=[A-Z]))(?=\w)/

export const isName = (text: string): boolean => NAME.test(text)

/** `größe` is `grosse`, `$ref` is `ref`, and `[Symbol.iterator]` is `Symbol_iterator`. */
export function spell(text: string, fallback = 'unnamed'): string {
  if (isName(text)) return text
  const plain = text.replaceAll('ß', 'ss').normalize('NFKD').replace(/\p{M}/gu, '')
  const words = plain.split(/\W+/).filter(Boolean)
  return words.join('_').replace(/^(?=\d)/, '_') || fallback
}

/** `cart-utils` is `CartUtils`. */
export function className(text: string): string {
  const words = spell(text).split('_')
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')
  return spell(joined, 'Unnamed')
}

/** `createCart` makes a `Cart`. */
export function productName(factory: string): string {
  return className(factory.replace(FACTORY_VERB, ''))
}

export function moduleName(path: string): string {
  const name = spell(path)
  return NO_FILE_NAME.test(name) ? `${name}_` : name
}

/** A file's name without its folder and its extension. */
export function stemOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1).replace(/\.\w+$/, '')
}

/** The first of `names` that is free, or else the first of them with a number from `from`. */
export function freeName(
  names: readonly string[],
  isFree: (name: string) => boolean,
  from = 2,
): string {
  let name = names.find(isFree)
  for (let number = from; name === undefined; number++) {
    name = [`${names[0]}_${number}`].find(isFree)
  }
  return name
}
