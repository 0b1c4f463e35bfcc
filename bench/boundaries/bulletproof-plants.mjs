// Edits to bulletproof-react. Each is text to add to files, which may be new.
const USERS = 'src/features/users/components/users-list.tsx'
const BUTTON = 'src/components/ui/button/button.tsx'
const FORMAT = 'src/utils/format.ts'
const TEAMS = '@/features/teams/api/get-teams'

const uses = (name, from) => `import { ${name} } from '${from}'\nexport const planted = ${name}`
const passesOn = (name, from) => `export { ${name} } from '${from}'`
const wraps = (name, from) =>
  `import { ${name} } from '${from}'\nexport const helper = () => ${name}()`
const handles = (call) => `export const Planted = () => <button onClick={() => ${call}} />`
const clicks = (from) => `import { helper } from '${from}'\n${handles('helper()')}`
const SAVES = `export function helper() { window.localStorage.setItem('seen', 'yes') }`

/** `expected` has the boundaries that must fail, in order of their names. */
const breach = (rule, way, expected, edit) => ({ name: `${rule}, ${way}`, expected, edit })

export const BREACHES = [
  breach('features apart', 'direct', ['features_apart'], { [USERS]: uses('getTeams', TEAMS) }),
  breach(
    'features apart',
    'helper',
    // `independent` speaks of imports. The shared helper is what breaks a rule.
    ['one_way'],
    { [USERS]: uses('helper', '@/utils/teams'), 'src/utils/teams.ts': wraps('getTeams', TEAMS) },
  ),
  breach('features apart', 'barrel', ['features_apart', 'one_way'], {
    [USERS]: uses('getTeams', '@/features'),
    'src/features/index.ts': `export * from '${TEAMS}'`,
  }),
  breach('features apart', 'new folder', ['features_apart'], {
    'src/features/billing/plan.ts': uses('getTeams', '../teams/api/get-teams'),
  }),

  breach('one way', 'direct', ['one_way'], { [USERS]: uses('AppProvider', '@/app/provider') }),
  breach(
    'one way',
    'helper',
    ['one_way'],
    // The helper is in no layer.
    {
      [BUTTON]: uses('helper', '../../../../teams'),
      'teams.ts': wraps('getTeams', './src/features/teams/api/get-teams'),
    },
  ),
  breach('one way', 'barrel', ['one_way'], {
    [FORMAT]: uses('getTeams', '../../entry'),
    'entry.ts': passesOn('getTeams', './src/features/teams/api/get-teams'),
  }),
  breach('one way', 'new folder', ['one_way'], {
    'src/services/teams.ts': uses('getTeams', TEAMS),
  }),

  breach('one client', 'direct', ['one_client'], { [USERS]: uses('isAxiosError', 'axios') }),
  breach('one client', 'helper', ['one_client'], {
    [USERS]: uses('helper', '@/utils/http'),
    'src/utils/http.ts': `export const helper = async () => (await import('axios')).default.get('/')`,
  }),
  breach('one client', 'barrel', ['one_client'], {
    [USERS]: uses('Axios', '@/lib'),
    'src/lib/index.ts': passesOn('Axios', 'axios'),
  }),
  breach('one client', 'new folder', ['one_client'], {
    'src/services/http.ts': uses('Axios', 'axios'),
  }),

  breach('plain components', 'direct', ['plain_components'], {
    [USERS]: handles(`fetch('/users')`),
  }),
  breach('plain components', 'helper', ['plain_components'], {
    [BUTTON]: clicks('@/utils/seen'),
    'src/utils/seen.ts': SAVES,
  }),
  breach('plain components', 'barrel', ['plain_components'], {
    [USERS]: clicks('@/utils'),
    'src/utils/index.ts': `export * from './seen'`,
    'src/utils/seen.ts': SAVES,
  }),
  breach('plain components', 'new folder', ['plain_components'], {
    'src/widgets/theme.tsx': `const { localStorage: store } = window\n${handles('store.clear()')}`,
  }),

  breach('no cycles', 'direct', ['no_cycles'], {
    'src/utils/cn.ts': uses('formatDate', './format'),
    [FORMAT]: uses('cn', './cn'),
  }),
  breach('no cycles', 'helper', ['no_cycles'], {
    'src/lib/api-client.ts': uses('helper', './session'),
    'src/lib/session.ts': wraps('useUser', './auth'),
  }),
  breach('no cycles', 'barrel', ['no_cycles'], {
    'src/components/ui/spinner/spinner.tsx': uses('Button', '../button'),
  }),
  breach('no cycles', 'new folder', ['no_cycles'], {
    'src/services/a.ts': wraps('planted', './b'),
    'src/services/b.ts': uses('helper', './a'),
  }),
]

/** Each is close to a breach, and is none. */
export const CONTROLS = {
  'a feature imports itself': { [USERS]: uses('deleteUser', '../api/delete-user') },
  'the app imports two features': {
    'src/app/routes/landing.tsx': `${passesOn('getTeams', TEAMS)}\n${passesOn('getUsers', '@/features/users/api/get-users')}`,
  },
  'a new feature uses the client': {
    'src/features/billing/plan.ts': uses('api', '@/lib/api-client'),
  },
  'a test imports axios and another feature': {
    'src/features/users/__tests__/users.test.ts': `import 'axios'\n${uses('getTeams', TEAMS)}`,
  },
  'a local is named fetch': { [BUTTON]: `const fetch = () => 1\n${handles('fetch()')}` },
  'a component takes the harmless name from a barrel': {
    'src/widgets/clock.tsx': clicks('@/storage'),
    'src/storage/index.ts': `export * from './seen'`,
    'src/storage/seen.ts':
      'export const helper = () => 1\nexport const forget = () => localStorage.clear()',
  },
  'a cycle has only a type': {
    'src/components/ui/spinner/spinner.tsx': `import { ButtonProps } from '../button'\nexport type Planted = ButtonProps`,
  },
  'a comment and a string name them': {
    [FORMAT]: `// import axios from 'axios'\nexport const advice = "never fetch('/') or import('axios')"`,
  },
}
