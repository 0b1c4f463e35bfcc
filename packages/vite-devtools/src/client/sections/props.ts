import type { Unit } from '@unplugin-sage/core/model'

export interface SectionProps {
  readonly unit: Unit
}
