/** Stands in for markdown-it's `entities`, whose table of names every browser already has. */

/** `entity` is one, such as `&amp;`. It comes back as it is if it has no meaning. */
export function decodeHTMLStrict(entity: string): string {
  const field = document.createElement('textarea')
  field.innerHTML = entity
  // HTML would read `&notes;` as `&not` and the rest.
  return field.value.length > 1 && field.value.endsWith(';') ? entity : field.value
}
