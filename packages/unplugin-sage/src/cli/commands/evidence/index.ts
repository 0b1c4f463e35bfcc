import type { CAC } from 'cac'
import { registerMdbook } from './mdbook.ts'
import { registerReview } from './review.ts'

export const evidenceCommands: ((cli: CAC) => void)[] = [registerReview, registerMdbook]
