import { ROUTER } from '../../terms.ts'
import { raw } from '../raw-terms.ts'
import type { Library, Rule } from './call.ts'

const router: Rule = (call) => call.returns(raw({ is: 'globalType', name: ROUTER }))

/** A router's `get` and `delete` are its own, however many methods of ours share those names. */
export const ROUTERS: Library = new Map(
  ['default', 'Router', 'Hono', 'fastify'].map((name) => [name, router]),
)
