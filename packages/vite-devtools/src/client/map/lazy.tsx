/** The map's code loads when it is first drawn. */
import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { Empty } from '../ui/blocks.tsx'
import type * as Pages from './pages.tsx'

/** `null` if it could not be loaded. A browser does not try a script again until a reload. */
const pages = signal<typeof Pages | null>()

function Lazy({ name }: { name: keyof typeof Pages }): VNode | null {
  useEffect(() => {
    import('./pages.tsx').then(
      (loaded) => (pages.value = loaded),
      () => (pages.value = null),
    )
  }, [])
  if (pages.value === null) {
    return (
      <Empty icon="error" title="The map could not be loaded">
        <p>Reload the page once the server answers.</p>
      </Empty>
    )
  }
  const Page = pages.value?.[name]
  return Page ? <Page /> : null
}

export const MapView = (): VNode => <Lazy name="MapPage" />

export const MapPreview = (): VNode => (
  <div class="map-preview">
    <Lazy name="Preview" />
  </div>
)
