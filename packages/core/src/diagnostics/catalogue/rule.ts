export interface Rule {
  /** What must hold. It is shown under each fault as the reason, and in the manual. */
  readonly reason: string
  /** The level of a rule that the `rules` setting may change. Other rules are always errors. */
  readonly level?: Level
}

export type Level = 'error' | 'warning' | 'off'
