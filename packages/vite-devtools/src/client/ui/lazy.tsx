import { signal } from '@preact/signals'
import type { FunctionComponent } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { Empty } from './blocks.tsx'

/** A component whose code is loaded when it is first drawn. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  // `null` if it failed. A browser does not try a script again until a reload.
  const loaded = signal<FunctionComponent | null>()

  return function Lazy() {
    useLayoutEffect(() => {
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = null),
      )
    }, [])
    const Page = loaded.value
    if (Page !== null) return Page && <Page />
    return (
      <Empty icon="error" title="This page could not be loaded">
        <p>Reload it once the server answers.</p>
      </Empty>
    )
  }
}
