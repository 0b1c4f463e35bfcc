/** Tells the comments that some tool reads as an instruction from those that only document. */

/** The tags of JSDoc, TSDoc and TypeScript that describe a declaration. */
const DOC_TAG =
  /^@(?:abstract|access|alias|alpha|arg|argument|async|augments|author|beta|callback|category|class|const|constant|constructor|default|defaultValue|deprecated|desc|description|enum|event|eventProperty|example|experimental|extends|fires|function|generator|group|hidden|ignore|implements|import|inheritdoc|interface|internal|member|memberof|method|name|namespace|overload|override|package|param|private|privateRemarks|prop|property|protected|public|readonly|remarks|returns?|sage|satisfies|sealed|see|since|static|summary|template|this|throws|todo|type|typedef|typeParam|version|virtual|yields?)$/i
const TAG = /(?<=[\s*])@[\w-]+(?![\w/(-])/g
const CODE_SAMPLE = /```[^]*?```|`.*?`|(?<=@example)\b[^]*?(?=^[ \t*]*@[a-z]+\s|$(?![^]))/gm

/** It is about the next line or the next node, and so must stay right before that. */
const FOR_WHAT_FOLLOWS =
  /@ts-(?:ignore|expect-error)|-next\b|(?:^|[\s*/#!])(?:[a-z][\w-]*-ignore(?![\w-])|(?:istanbul|[cv]8|node:coverage) ignore (?!file))|[@#]__[A-Z_]+__|\$Flow/

/** It is about the file or a region, or bundlers keep it in their output. */
const FOR_THE_FILE =
  /@(?:jsx|(?:no)?flow\b|ts-(?:no)?check|[\w-]+-environment|refresh\b|(?:no)?(?:format|prettier)\b|licen[cs]e|preserve|copyright|cc_on)|-ignore-(?:all|file)|\bignore file\b|^\/\*+!/

/** As in `eslint-disable`, `tslint:disable`, `c8 ignore next`, `global $` or `webpackMode:`. */
const BY_ITS_SHAPE =
  /^[ \t*/#]*(?:[a-z][\w-]*[-:] ?(?:ignore|disable|enable)\b|[\w:]+ (?:ignore|disable|restore) (?:next|start|stop|all|once)\b|(?:[ejt]s[lh]int|globals?|exported)\s|webpack[A-Z]\w*:)/m

const PROSE_LINE = /^[\s/*#=-]*(?:$|\p{Lu}\p{Ll}+(?:\s|$)|\p{L}+\s[^:]*\.\s*$)/u

const KNOWN_KINDS = [FOR_WHAT_FOLLOWS, FOR_THE_FILE, BY_ITS_SHAPE]

export const isForWhatFollows = (comment: string): boolean => FOR_WHAT_FOLLOWS.test(comment)
export const isForTheFile = (comment: string): boolean => FOR_THE_FILE.test(comment)

/** Prose before any tag, or a tag that describes a declaration. */
export function isDocumentation(comment: string): boolean {
  const opening = withoutSamples(comment).split(/\s@|^\/\*+@/, 1)[0]
  const hasProse = opening
    .split(/[\r\n]/)
    .some((line) => /\p{L}/u.test(line) && !KNOWN_KINDS.some((kind) => kind.test(line)))
  return hasProse || tagsIn(comment).some((tag) => DOC_TAG.test(tag))
}

/**
 * New tools bring new tags, so an unknown one counts as a directive. Only a plain word amid
 * documentation, such as `@note`, is taken for a project's own doc tag.
 */
export function isDirective(comment: string): boolean {
  const unknown = tagsIn(comment).filter((tag) => !DOC_TAG.test(tag))
  return (
    isForTheFile(comment) ||
    KNOWN_KINDS.some((kind) => kind.test(withoutSamples(comment))) ||
    unknown.some((tag) => !/^@[A-Za-z][a-z]*$/.test(tag)) ||
    (unknown.length > 0 && !isDocumentation(comment))
  )
}

/** Whether these comments hold no directive, and their last line is a sentence, a title or a rule. */
export function endsInProse(comments: string): boolean {
  const last = comments
    .trimEnd()
    .split(/[\r\n]/)
    .at(-1)!
  return PROSE_LINE.test(last) && !isDirective(comments)
}

const withoutSamples = (comment: string): string => comment.replace(CODE_SAMPLE, '')

const tagsIn = (comment: string): string[] =>
  withoutSamples(comment)
    .replace(/^\/[/*]+/, ' ')
    .match(TAG) ?? []
