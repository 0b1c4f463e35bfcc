export interface LanguageOptions {
  /** The project's root, as an absolute path. */
  root: string
  /** The bundler's aliases, in the order that it tries them. */
  aliases?: readonly { find: string | RegExp; replacement: string }[]
}
