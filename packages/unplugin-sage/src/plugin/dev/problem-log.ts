import type { Snapshot } from '@unplugin-sage/core/project'
import type { Logger } from 'vite'
import { colorsFor, renderAll, renderOptions } from '../../report/text.ts'

/** Logs the diagnostics whenever they differ from the last ones, and says when none is left. */
export class ProblemLog {
  readonly #logger: Logger
  #logged = ''

  constructor(logger: Logger) {
    this.#logger = logger
  }

  follow(snapshots: readonly Snapshot[]): void {
    const palette = colorsFor(process.stderr)
    const text = snapshots
      .map((snapshot) => renderAll(snapshot.diagnostics, renderOptions(snapshot, palette)))
      .filter(Boolean)
      .join('\n\n')
    if (text === this.#logged) return
    this.#logged = text

    const hasFailed = snapshots.some(({ failures }) => failures.length > 0)
    if (!text) this.#logger.info(palette.green('sage: no problems left'), { timestamp: true })
    else if (hasFailed) this.#logger.error(`\n${text}\n`)
    else this.#logger.warn(`\n${text}\n`)
  }
}
