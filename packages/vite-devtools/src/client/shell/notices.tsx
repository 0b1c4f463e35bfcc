import { listNames } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { failure, retry } from '../state/lookups.ts'
import { model, modelState, project } from '../state/project.ts'
import { route, viewHref } from '../state/router.ts'
import { Icon } from '../ui/icon.tsx'
import { Message } from '../ui/prose.tsx'

const BROKEN = {
  stale: ['Stale', 'Showing the last good model, and the code as it was then.'],
  partial: ['Incomplete', 'Showing what could be read of a broken model.'],
}

/** Says why the page is not the whole of what is on disk. */
export function Notices(): VNode {
  const state = modelState.value
  const withheld = project.value?.model.withheld ?? []
  const isBroken = state !== 'current' && model.value.sources.size > 0
  const problems = viewHref('problems')
  return (
    <div role="status">
      {isBroken && (
        <p class="notice">
          <Icon name="warning" />
          <strong>{BROKEN[state][0]}</strong>
          <span>{BROKEN[state][1]}</span>
          {`#/${route.value.path}` !== problems && <a href={problems}>See why</a>}
        </p>
      )}
      {failure.value && (
        <p class="notice">
          <Icon name="warning" />
          <strong>Not loaded</strong>
          <span>{failure.value} Parts of this page may be missing or old.</span>
          <button type="button" onClick={retry}>
            Try again
          </button>
        </p>
      )}
      {withheld.length > 0 && (
        <p class="notice">
          <Icon name="forbidden" />
          <strong>Not shown</strong>
          <span>
            <Message
              text={`${listNames(withheld)}: outside the project, or denied by \`server.fs\`.`}
            />
          </span>
        </p>
      )}
    </div>
  )
}
