import type { VNode } from 'preact'
import { LEAF } from '../../shared/logo.ts'

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z'

const PATHS = {
  leaf: LEAF,
  overview: 'M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z',
  map: 'M8 3h8v5H8ZM3 16h7v5H3ZM14 16h7v5h-7ZM10.5 8l-4 8M13.5 8l4 8',
  calls: 'M3 9h5v6H3ZM16 3h5v6h-5ZM16 15h5v6h-5ZM8 12h4M16 6h-4v12h4',
  reach: 'M5 16a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM5 16v-3a6 6 0 0 1 6-6h9M16 3l4 4-4 4',
  rule: 'M6 3h9l4 4v14H6ZM9.5 12h6M9.5 16h6',
  boundary: 'M3 8h5v8H3ZM16 8h5v8h-5ZM12 3v4M12 10v4M12 17v4',
  trace: 'M3 12h4l3-8 4 16 3-8h4',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 5v14l12-7Z',
  warning: 'M12 4 2.5 20h19ZM12 10v4M12 17v.01',
  error: `${RING}M9 9l6 6M15 9l-6 6`,
  gap: `${RING}M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 16.5v.01`,
  passed: `${RING}M8 12l3 3 5-6`,
  skipped: `${RING}M8 12h8`,
  forbidden: `${RING}M5.7 5.7l12.6 12.6`,
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.5 15.5 21 21',
  left: 'M14 6l-6 6 6 6',
  right: 'M10 6l6 6-6 6',
  close: 'M6 6l12 12M18 6 6 18',
  code: 'M8 7l-5 5 5 5M16 7l5 5-5 5',
  external: 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6',
  sidebar: 'M3 5h18v14H3ZM9 5v14',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5Z',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  swap: 'M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}

interface ButtonProps {
  icon: IconName
  label: string
  disabled?: boolean
  onClick: () => void
}

export function IconButton({ icon, label, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  )
}
