import { computed, effect, signal } from '@preact/signals'

const KEY = 'unplugin-sage:theme'

const system = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = signal(system.matches ? 'dark' : 'light')
system.addEventListener('change', ({ matches }) => (systemTheme.value = matches ? 'dark' : 'light'))

const chosen = signal(withStorage((storage) => storage.getItem(KEY)))

export const theme = computed(() => chosen.value ?? systemTheme.value)

effect(() => {
  document.documentElement.dataset.theme = theme.value
})

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = theme.value === 'dark' ? 'light' : 'dark'
  chosen.value = next === systemTheme.value ? undefined : next
  withStorage((storage) => (chosen.value ? storage.setItem(KEY, next) : storage.removeItem(KEY)))
}

/** A sandboxed frame throws at the mere mention of storage. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}
