import type { Settings } from '@unplugin-sage/core/project/settings'

/** These override the settings file. */
export interface Options extends Settings {
  /**
   * The project's root, which every other path is relative to.
   * @default the bundler's root, or the nearest folder above it that has settings or a model
   */
  root?: string
}
