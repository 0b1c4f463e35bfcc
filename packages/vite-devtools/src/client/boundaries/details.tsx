/** The rest of the page of one boundary or part: what is excused, and what its sets hold. */
import { joinWords, plural, SourceText } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import type { SetContents } from '../../shared/boundaries.ts'
import type { BoundaryDetails } from '../../shared/protocol.ts'
import { Excused } from '../problems/excused.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { useLookup } from '../state/lookups.ts'
import { viewHref } from '../state/router.ts'
import { useKept } from '../state/visits.ts'
import { formatCount, Rows, Section } from '../ui/blocks.tsx'
import { FileLink, PlaceLink } from '../ui/place.tsx'
import { Written } from './boundary.tsx'

export function Details({ name }: { name: string }): VNode | null {
  const details = useLookup('boundary', { name })
  if (!details) return null
  const { sets, debt, debtCount, exceptions } = details
  return (
    <>
      <Excused title="Debt" problems={debt} total={debtCount} first={5} />
      {exceptions.length > 0 && <Exceptions exceptions={exceptions} />}
      <Section title="What its sets hold" aside={<a href={viewHref('map')}>See the map</a>}>
        <div class="set-contents">
          {sets.map((set) => (
            <Contents key={set.text} set={set} startsOpen={sets.length === 1} />
          ))}
        </div>
      </Section>
    </>
  )
}

function Exceptions({ exceptions }: Pick<BoundaryDetails, 'exceptions'>): VNode {
  return (
    <Section title="Exceptions" count={exceptions.length}>
      <Rows class="exception-chains excused-problems" items={exceptions} first={10}>
        {({ reason, place, problems }) => (
          <>
            <p>
              {reason ?? <span class="dim">The reason is withheld.</span>}{' '}
              <PlaceLink place={place} whole />
            </p>
            {problems.length > 0 ? (
              <ProblemList problems={problems} first={1} />
            ) : (
              <p class="dim">No chain passes it that is not reported anyway.</p>
            )}
          </>
        )}
      </Rows>
    </Section>
  )
}

function describeCounts({ counts: { files, tests, code, outside }, members }: SetContents): string {
  const phrases = [
    files > 0 &&
      plural(files, 'file') +
        (tests > 0 ? ` (${plural(tests, 'test')})` : '') +
        (members.length > 0 ? ` in ${plural(members.length, 'member')}` : ''),
    code > 0 && plural(code, 'declaration'),
    outside > 0 && `${plural(outside, 'name')} from outside that the code uses`,
  ].filter((phrase) => phrase !== false)
  return joinWords(phrases, 'and') || 'nothing that the code has or uses'
}

function Contents({ set, startsOpen }: { set: SetContents; startsOpen: boolean }): VNode {
  const { text, counts, members, held } = set
  const [isOpen, setOpen] = useKept(`set ${text}`, startsOpen)
  const unlisted = counts.files + counts.code + counts.outside - held.length
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Written source={new SourceText('set.sage', text)} range={{ start: 0, end: text.length }} />
        <span class="dim">{describeCounts(set)}</span>
      </summary>
      {isOpen && members.length > 0 && (
        <Rows class="rows boundary-rows" items={members} first={12}>
          {([name, files]) => (
            <>
              <span class="boundary-name">{name}</span>
              <span class="dim">{plural(files, 'file')}</span>
            </>
          )}
        </Rows>
      )}
      {isOpen && held.length > 0 && (
        <Rows class="rows boundary-rows" items={held} first={12}>
          {({ file, line, name }) =>
            line === undefined ? (
              <FileLink file={file} />
            ) : (
              <>
                <span class="written">{name}</span>
                <PlaceLink place={{ file, line, column: 1 }} whole />
              </>
            )
          }
        </Rows>
      )}
      {unlisted > 0 && <p class="dim">It holds {formatCount(unlisted)} more.</p>}
    </details>
  )
}
