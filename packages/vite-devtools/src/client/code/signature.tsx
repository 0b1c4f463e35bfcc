import {
  type Declaration,
  isClass,
  isOperation,
  type Operation,
  type Type,
  type Unit,
} from '@unplugin-sage/core/model'
import { Fragment, type VNode } from 'preact'
import { unitHref } from '../state/router.ts'
import { styleOf } from './highlight.tsx'

function Name({ unit }: { unit: Unit }): VNode {
  return (
    <a class={styleOf(unit)} href={unitHref(unit)} title={unit.id}>
      {unit.name}
    </a>
  )
}

export function TypeList({ types }: { types: readonly Type[] }): VNode {
  return (
    <>
      {types.map((type, at) => (
        <Fragment key={at}>
          {at > 0 && ', '}
          <TypeName type={type} />
        </Fragment>
      ))}
    </>
  )
}

export function TypeName({ type }: { type: Type }): VNode {
  const { kind, name, declaration, arguments: inner } = type
  const list = <TypeList types={inner} />
  if (kind === 'tuple') {
    return (
      <>
        ({list}
        {inner.length === 1 && ','})
      </>
    )
  }
  return (
    <>
      {declaration ? <Name unit={declaration} /> : <span class="token-builtin">{name}</span>}
      {inner.length > 0 && <>&lt;{list}&gt;</>}
    </>
  )
}

export function Signature({ unit }: { unit: Declaration | Operation }): VNode {
  const { node } = unit
  const keywords = [
    'abstract' in node && node.abstract && 'abstract',
    'override' in node && node.override && 'override',
    unit.kind,
  ]
  const parameters = 'parameters' in node ? node.parameters.map(({ text }) => text) : []
  return (
    <code class="signature">
      <span class="token-keyword">{keywords.filter(Boolean).join(' ')}</span> <Name unit={unit} />
      {parameters.length > 0 && `<${parameters.join(', ')}>`}
      {isOperation(unit) && (
        <>
          () -&gt; <TypeName type={unit.result} />
        </>
      )}
      {isClass(unit) && unit.base && (
        <>
          {' '}
          <span class="token-keyword">extends</span> <Name unit={unit.base} />
        </>
      )}
    </code>
  )
}
