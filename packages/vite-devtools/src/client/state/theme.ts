import { computed, effect, signal } from '@preact/signals'
import { withStorage } from './storage.ts'

const KEY = 'unplugin-sage:theme'

const system = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = signal(system.matches ? 'dark' : 'light')
system.addEventListener('change', ({ matches }) => (systemTheme.value = matches ? 'dark' : 'light'))

const chosen = signal(withStorage('localStorage', (storage) => storage.getItem(KEY)))

export const theme = computed(() => chosen.value ?? systemTheme.value)

effect(() => {
  document.documentElement.dataset.theme = theme.value
})

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = theme.value === 'dark' ? 'light' : 'dark'
  chosen.value = next === systemTheme.value ? undefined : next
  withStorage('localStorage', (storage) =>
    chosen.value ? storage.setItem(KEY, next) : storage.removeItem(KEY),
  )
}
