import { run } from './run.mjs'

run('tsc', '-p', 'tsconfig.json')
run('tsc', '-p', 'playground')
