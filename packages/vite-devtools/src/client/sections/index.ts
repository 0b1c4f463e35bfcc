import type { FunctionComponent } from 'preact'
import { Callers, Protection } from './callers.tsx'
import { Contents, Dependencies } from './contents.tsx'
import { CallsAround, Structure } from './diagrams.tsx'
import { Envelope } from './envelope.tsx'
import { Inheritance, Overrides } from './inheritance.tsx'
import { Fields, Methods, Variants } from './members.tsx'
import { ProblemsHere } from './problems-here.tsx'
import type { SectionProps } from './props.ts'
import { Uses } from './uses.tsx'

/** The parts of a unit's page, in order. Each renders nothing for a unit that it does not suit. */
export const SECTIONS: readonly FunctionComponent<SectionProps>[] = [
  ProblemsHere,
  Envelope,
  Fields,
  Variants,
  Methods,
  Inheritance,
  Contents,
  Structure,
  Dependencies,
  Callers,
  Protection,
  Overrides,
  CallsAround,
  Uses,
]
