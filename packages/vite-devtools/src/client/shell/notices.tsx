import { listNames } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { model, modelState, project } from '../state/project.ts'
import { route, viewHref } from '../state/router.ts'
import { Icon } from '../ui/icon.tsx'
import { Message } from '../ui/prose.tsx'

const BROKEN = {
  stale: ['Stale', 'Showing the last good model.'],
  partial: ['Incomplete', 'Showing what could be read of a broken model.'],
}

/** Says why the model on screen is not the whole of the one on disk. */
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
