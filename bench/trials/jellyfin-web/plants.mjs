const FEATURES = 'src/apps/dashboard/features'
const ITEM = `${FEATURES}/storage/components/StorageListItem.tsx`
const KEYS = `${FEATURES}/keys/api/useApiKeys.ts`
const SYNC_PLAY = 'src/apps/modern/features/syncPlay/hooks/useSyncPlay.ts'
const SYSTEM_API = "import { getSystemApi } from '@jellyfin/sdk/lib/utils/api/system-api';"
const USE_API = "import { useApi } from 'hooks/useApi';"

/** Adds imports at the top of a file, and each `[line, text]` before its line. */
const edit = (file, imports, ...additions) =>
  [[1, imports], ...additions].map(([line, text]) => ({ file, line, text }))

/** Written before the checker had seen the application. */
export default [
  {
    name: 'a storage row takes the query key of another feature, by the base folder',
    breaks: 'features_apart',
    edits: edit(ITEM, "import { QUERY_KEY } from 'apps/dashboard/features/keys/api/useApiKeys';", [
      44,
      'console.debug(QUERY_KEY);',
    ]),
  },
  {
    name: 'a shared avatar loads a row of the dashboard lazily',
    breaks: 'features_apart',
    edits: edit('src/components/UserAvatar.tsx', "import loadable from '@loadable/component';", [
      12,
      "export const Quota = loadable(() => import('../apps/dashboard/features/storage/components/StorageListItem'));",
    ]),
  },
  {
    name: 'a query uses the legacy client from the context',
    breaks: 'sdk_only',
    edits: edit(KEYS, '', [
      14,
      `export const useOldKeys = () => {
        const { __legacyApiClient__: client } = useApi();
        return useQuery({ queryKey: ['old'], queryFn: () => client?.getServerConfiguration() });
      };`,
    ]),
  },
  {
    name: 'a hook asks the current legacy client for the user',
    breaks: 'sdk_only',
    edits: edit(SYNC_PLAY, "import { ServerConnections } from 'lib/jellyfin-apiclient';", [
      26,
      'void ServerConnections.currentApiClient()?.getCurrentUser();',
    ]),
  },
  {
    name: 'a hook takes the event bus off the window',
    breaks: 'no_legacy_globals',
    edits: edit(SYNC_PLAY, '', [
      26,
      "const { Events: bus } = window; bus.trigger(document, 'syncplayready');",
    ]),
  },
  {
    name: 'a query shows the global spinner, past a cast',
    breaks: 'no_legacy_globals',
    edits: edit(KEYS, '', [10, '(window as any).Loading?.show();']),
  },
  {
    name: 'a storage row takes an icon from the index',
    breaks: 'tree_shaking',
    edits: edit(ITEM, "import { Warning } from '@mui/icons-material';", [54, '<Warning />']),
  },
  {
    name: 'a shared file passes on icons from the index',
    breaks: 'tree_shaking',
    edits: [
      {
        file: 'src/components/icons.ts',
        text: "export { Add, Remove } from '@mui/icons-material';",
      },
    ],
  },
  {
    name: 'a storage row pings the server in a memo',
    breaks: 'quiet_rendering',
    edits: edit(ITEM, `${SYSTEM_API}\n${USE_API}`, [
      44,
      'const { api } = useApi(); React.useMemo(() => api && getSystemApi(api).getPingSystem(), [api]);',
    ]),
  },
  {
    name: 'a hook fetches the keys for its first state',
    breaks: 'quiet_rendering',
    edits: edit(KEYS, "import { useState } from 'react';", [
      17,
      'useState(() => api && fetchApiKeys(api));',
    ]),
  },
  {
    name: 'a storage row takes a type from the index of the icons',
    edits: edit(ITEM, "import type { SvgIconComponent } from '@mui/icons-material';", [
      20,
      'icon?: SvgIconComponent',
    ]),
  },
  {
    name: 'a storage row pings the server on a click',
    edits: edit(
      ITEM,
      `${SYSTEM_API}\n${USE_API}`,
      [44, 'const { api } = useApi();'],
      [54, '<button onClick={() => api && getSystemApi(api).getPingSystem()} />'],
    ),
  },
  {
    name: 'a query uses the imported spinner and event bus',
    edits: edit(
      KEYS,
      "import Loading from 'components/loading/loading';\nimport Events from 'utils/events';",
      [10, "Loading.show(); Events.trigger(document, 'keys');"],
    ),
  },
  {
    name: 'a storage row takes one icon from its own file',
    edits: edit(ITEM, "import Warning from '@mui/icons-material/Warning';", [54, '<Warning />']),
  },
]
