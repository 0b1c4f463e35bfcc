import { isOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { CallUse } from '../../shared/code.ts'
import { CodeExcerpt } from '../code/excerpt.tsx'
import { useAbout } from '../state/lookups.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import type { SectionProps } from './props.ts'
import { UnparsedCaveat } from './unparsed.tsx'

/** An operation's code follows its envelope. That of anything else follows its members. */
export function OperationCode({ unit }: SectionProps): VNode | null {
  return isOperation(unit) ? <Code unit={unit} first={24} /> : null
}

export function DeclarationCode({ unit }: SectionProps): VNode | null {
  return isOperation(unit) ? null : <Code unit={unit} first={10} />
}

function Code({ unit, first }: SectionProps & { first: number }): VNode | null {
  const code = useAbout('code', unit)
  if (!code) return null

  const { anchors, calls = [], hiddenIn } = code
  return (
    <Section title="Code" count={anchors.length > 1 ? anchors.length : undefined}>
      <UnparsedCaveat files={hiddenIn}>and may hold its code.</UnparsedCaveat>
      {anchors.length + hiddenIn.total === 0 && (
        <p class="dim">No annotation in the source names it.</p>
      )}
      <Rows class="excerpts" items={anchors} first={5}>
        {(anchor) => (
          <CodeExcerpt excerpt={anchor} first={first} marks={marksIn(anchor.place.file, calls)}>
            {anchor.isMarker && isOperation(unit) && (
              <span class="tag" title="A marker gives it a place. Its calls are not checked.">
                marker
              </span>
            )}
          </CodeExcerpt>
        )}
      </Rows>
    </Section>
  )
}

function marksIn(file: string, calls: readonly CallUse[]): Map<number, string> {
  const linesOf = (wanted: CallUse['status'], mark: string): [number, string][] =>
    calls
      .filter(({ status }) => status === wanted)
      .flatMap(({ sites }) => sites.filter((site) => site.file === file))
      .map(({ line }) => [line, mark])
  return new Map([...linesOf('undecided', 'gap'), ...linesOf('undeclared', 'error')])
}
