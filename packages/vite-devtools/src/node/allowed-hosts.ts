/** A stranger's name may resolve to this machine, and their page could then read the model. */
import { isHostAllowed } from 'host-validation-middleware'
import type { ResolvedServerOptions } from 'vite'

/** Vite's own check. Some of its versions make it only after the middlewares of plugins. */
export function viteHosts(server: ResolvedServerOptions): (header: string | undefined) => boolean {
  const { allowedHosts, https, host, hmr, origin } = server
  // Over HTTPS, the certificate already ties the name to this server.
  if (allowedHosts === true || https) return () => true

  const ownNames = [
    host,
    typeof hmr === 'object' && hmr.host,
    origin && URL.canParse(origin) && new URL(origin).hostname,
  ].filter((name) => typeof name === 'string')
  const allowed = [...(allowedHosts ?? []), ...ownNames.filter(Boolean)]
  return (header) => isHostAllowed(header, allowed)
}
