/** The work could not be done as asked. It is shown as a message, never as a stack trace. */
export class UsageError extends Error {
  override name = 'UsageError'
  /** What to do about it. */
  readonly help: string | undefined

  constructor(message: string, help?: string) {
    super(message)
    this.help = help
  }
}
