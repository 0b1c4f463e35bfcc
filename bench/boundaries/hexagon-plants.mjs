// New files for domain-driven-hexagon. Each has its own name, so one run judges them all.
const USER = 'src/modules/user'
const RESPONSE = '@modules/user/dtos/user.response.dto'
const REPOSITORY = '@modules/user/database/user.repository'

const uses = (name, from) => `import { ${name} } from '${from}'\nexport const planted = ${name}\n`
const usesType = (name, from) =>
  `import type { ${name} } from '${from}'\nexport type Planted = ${name}\n`

/** `[file, text, the boundaries that it breaks]` */
export const IMPORTS = [
  [`${USER}/domain/a.ts`, uses('UserResponseDto', RESPONSE), 'domain_without_api'],
  [`${USER}/domain/b.ts`, usesType('UserResponseDto', RESPONSE), 'domain_without_api'],
  [
    `${USER}/domain/c.ts`,
    `export const load = () => import('${RESPONSE}')\n`,
    'domain_without_api',
  ],
  [
    `${USER}/domain/d.ts`,
    uses('CreateUserService', '../commands/create-user/create-user.service'),
    'domain_without_application',
  ],
  [`${USER}/domain/e.ts`, uses('UserRepository', REPOSITORY), 'domain_without_infrastructure'],
  [
    `${USER}/domain/f.ts`,
    `export const loaded = require('../database/user.repository')\n`,
    'domain_without_infrastructure',
  ],
  [
    'src/modules/order/domain/order.ts',
    uses('UserRepository', REPOSITORY),
    'domain_without_infrastructure',
  ],
  [`${USER}/database/a.ts`, uses('UserResponseDto', RESPONSE), 'infrastructure_without_api'],
  [`${USER}/commands/a.service.ts`, uses('UserResponseDto', RESPONSE), 'use_cases_without_api'],
  [`${USER}/a.ts`, uses('ApiClient', '@tests/test-utils/ApiClient'), 'tests_stay_out'],
  [`${USER}/b.ts`, `export * from './c.spec'\n`, 'tests_stay_out'],
  [`${USER}/d.ts`, uses('agent', 'supertest'), 'production_packages'],
  [`${USER}/e.ts`, usesType('SuperTest', 'supertest'), 'production_packages'],
  [
    `${USER}/domain/through-barrel.ts`,
    uses('UserRepository', '../index'),
    'domain_without_infrastructure',
  ],
  [`${USER}/spec-of-spec.spec.ts`, `export * from './c.spec'\n`, 'tests_stay_out'],

  [`${USER}/index.ts`, `export * from '${REPOSITORY}'\nexport * from './user.di-tokens'\n`],
  [`${USER}/c.spec.ts`, uses('agent', 'supertest')],
  [`${USER}/domain/g.ts`, uses('USER_REPOSITORY', '../index')],
  [`${USER}/domain/h.ts`, usesType('UserRepositoryPort', `${REPOSITORY}.port`)],
  [
    `${USER}/domain/i.ts`,
    uses('RequestContextService', '@libs/application/context/AppRequestContext'),
  ],
  [`${USER}/domain/uses-package.ts`, uses('RequestContext', 'nestjs-request-context')],
  [`${USER}/database/b.ts`, uses('UserEntity', '../domain/user.entity')],
]

const handler = (body, rest = '') => `import { Inject } from '@nestjs/common'
import { CommandBus, QueryHandler } from '@nestjs/cqrs'
import { DatabasePool, sql } from 'slonik'
import { DeleteUserCommand, DeleteUserService } from '../commands/delete-user/delete-user.service'
import { UserRepository } from '${REPOSITORY}'
import { UserRepositoryPort } from '${REPOSITORY}.port'
import { USER_REPOSITORY } from '../user.di-tokens'

@QueryHandler(Object)
export class Handler {
  constructor(
    @Inject(USER_REPOSITORY) private readonly port: UserRepositoryPort,
    @Inject(USER_REPOSITORY) private readonly untyped: any,
    private readonly repository: UserRepository,
    private readonly service: DeleteUserService,
    private readonly bus: CommandBus,
    private readonly pool: DatabasePool,
  ) {}

  async execute(user) {
    ${body}
  }
}
${rest}
`
const query = (name, text, boundary) => [`${USER}/queries/${name}.query-handler.ts`, text, boundary]
const write = (name, ...parts) => query(name, handler(...parts), 'queries_read')

export const QUERIES = [
  write('port', 'await this.port.insert(user)'),
  write('class', 'await this.repository.delete(user)'),
  write(
    'helper',
    'await purge(this.port, user)',
    'const purge = (from: UserRepositoryPort, user) => from.delete(user)',
  ),
  write('service', 'await this.service.execute(new DeleteUserCommand(user))'),
  write('transaction', 'await this.port.transaction(async () => this.port.insert(user))'),
  write('destructured', 'const { port } = this\n    await port.delete(user)'),
  write('untyped-token', 'await this.untyped.delete(user)'),
  write('bus', 'await this.bus.execute(new DeleteUserCommand(user))'),
  write('sql', 'await this.pool.query(sql`DELETE FROM users`)'),
  query('finds', handler('return this.port.findOneById(user.id)')),
  query('deletes-from-set', handler('new Set([user]).delete(user)')),
]
