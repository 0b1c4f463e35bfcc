import type { FunctionComponent } from 'preact'
import { Callers, Protection } from './callers.tsx'
import { DeclarationCode, OperationCode } from './code.tsx'
import { Contents, Dependencies } from './contents.tsx'
import { CallsAround, Structure } from './diagrams.tsx'
import { Envelope } from './envelope.tsx'
import { Impact } from './impact.tsx'
import { Inheritance, Overrides } from './inheritance.tsx'
import { Fields, Methods, Variants } from './members.tsx'
import { ProblemsHere } from './problems-here.tsx'
import type { SectionProps } from './props.ts'
import { RealCallers } from './real-callers.tsx'
import { RulesHere } from './rules-here.tsx'
import { Uses } from './uses.tsx'
import { WrittenCalls } from './written-calls.tsx'

/** The parts of a unit's page, in order. Each renders nothing for a unit that it does not suit. */
export const SECTIONS: readonly FunctionComponent<SectionProps>[] = [
  ProblemsHere,
  Envelope,
  WrittenCalls,
  OperationCode,
  Fields,
  Variants,
  Methods,
  Inheritance,
  Contents,
  Structure,
  Dependencies,
  RulesHere,
  DeclarationCode,
  Callers,
  RealCallers,
  Protection,
  Overrides,
  CallsAround,
  Uses,
  Impact,
]
