import {
  type Class,
  isClass,
  lineageOf,
  methodsOf,
  type Unit,
  type ValueField,
  type Variant,
} from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { Signature, TypeList, TypeName } from '../code/signature.tsx'
import { Rows, Section } from '../ui/blocks.tsx'
import { Prose, Summary } from '../ui/prose.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import type { SectionProps } from './props.ts'

export function Fields({ unit }: SectionProps): VNode | null {
  if (isClass(unit)) return <ClassFields owner={unit} />
  if (unit.kind !== 'struct' || unit.fields.length === 0) return null
  return (
    <Section title="Fields" count={unit.fields.length}>
      <Rows class="rows stacked" items={unit.fields}>
        {(field) => <NamedField field={field} unit={unit} />}
      </Rows>
    </Section>
  )
}

function ClassFields({ owner }: { owner: Class }): VNode | null {
  const fields = lineageOf(owner).flatMap((ancestor) => ancestor.fields)
  if (fields.length === 0) return null
  return (
    <Section title="Fields" count={fields.length}>
      <Rows items={fields}>
        {(field) => (
          <>
            <code>
              <span class="token-keyword">{field.node.kind}</span> {field.name}:{' '}
              <TypeName type={field.type} />
            </code>
            {field.owner !== owner && <InheritedFrom owner={field.owner} />}
          </>
        )}
      </Rows>
    </Section>
  )
}

function InheritedFrom({ owner }: { owner: Class }): VNode {
  return (
    <span class="dim from">
      from <UnitLink unit={owner} />
    </span>
  )
}

function NamedField({ field, unit }: { field: ValueField; unit: Unit }): VNode {
  return (
    <>
      <code>
        {field.name}: <TypeName type={field.type} />
      </code>
      <Prose text={field.prose} unit={unit} />
    </>
  )
}

export function Variants({ unit }: SectionProps): VNode | null {
  if (unit.kind !== 'enum' || unit.variants.length === 0) return null
  return (
    <Section title="Variants" count={unit.variants.length}>
      <Rows class="rows stacked" items={unit.variants} first={60}>
        {(variant) => <VariantRow variant={variant} unit={unit} />}
      </Rows>
    </Section>
  )
}

function VariantRow({ variant, unit }: { variant: Variant; unit: Unit }): VNode {
  const { name, kind, elements, fields, prose } = variant
  return (
    <>
      <code>
        <strong>{name}</strong>
        {kind === 'tuple' && (
          <>
            (<TypeList types={elements} />)
          </>
        )}
        {kind === 'named' && fields.length === 0 && ' {}'}
      </code>
      <Prose text={prose} unit={unit} />
      {fields.length > 0 && (
        <Rows class="plain nested" items={fields}>
          {(field) => <NamedField field={field} unit={unit} />}
        </Rows>
      )}
    </>
  )
}

export function Methods({ unit }: SectionProps): VNode | null {
  const methods = isClass(unit) ? [...methodsOf(unit).values()] : []
  if (methods.length === 0) return null
  return (
    <Section title="Methods" count={methods.length}>
      <Rows class="rows stacked" items={methods} first={60}>
        {(method) => (
          <>
            <Signature unit={method} />
            {method.abstract && <span class="tag">abstract</span>}
            {method.owner !== unit && <InheritedFrom owner={method.owner} />}
            <Summary unit={method} />
          </>
        )}
      </Rows>
    </Section>
  )
}
