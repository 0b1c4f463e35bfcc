/**
 * A test for names, whatever their case. Plain text matches anywhere, `*` makes it a glob, `^`, `$`
 * and `.*` mean what they do in a regular expression, and `|` separates choices. Nothing
 * backtracks, so no pattern can hang the server.
 */
export function compilePattern(pattern: string): (name: string) => boolean {
  const choices = pattern.toLowerCase().split('|').filter(Boolean).map(toGlob)
  const parts = choices.map((glob) => glob.split('*'))
  return (name) => parts.some((each) => matchesGlob(name.toLowerCase(), each))
}

function toGlob(choice: string): string {
  const isGlob = choice.includes('*') && !/^\^|\.\*|\$$/.test(choice)
  if (isGlob) return choice
  return `*${choice.replaceAll('.*', '*')}*`.replace(/^\*\^/, '').replace(/\$\*$/, '')
}

/** `parts` are what stands between the stars. */
function matchesGlob(name: string, parts: readonly string[]): boolean {
  if (parts.length === 1) return name === parts[0]
  if (!name.startsWith(parts[0])) return false

  let at = parts[0].length
  for (const part of parts.slice(1, -1)) {
    at = name.indexOf(part, at)
    if (at < 0) return false
    at += part.length
  }
  return name.slice(at).endsWith(parts.at(-1)!)
}
