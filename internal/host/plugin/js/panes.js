// Tells the engine when a pane opens or closes. Claude Code shows a plugin only some of its own calls, so the ops tell of those.
/** @import { AsyncOp, Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { notePane } from '../../../../interp/internal/engine/panes.js'
import { closeOp, openOp } from './ops.js'
import { attending } from './views.js'

/** @type {(bridge: Bridge, host: Host, event: string, id: string) => Promise<unknown>} */
const tellOfPane = (bridge, host, event, id) => attending(bridge, host)((task, engine) => notePane(engine, task, event, id))

/** @type {(bridge: Bridge, host: Host, e: Fields, next: Next) => Promise<Fields>} */
export async function followPane(bridge, host, e, next) {
  const result = await next(e)
  if (e.origin?.kind !== 'plugin') await tellOfPane(bridge, host, 'ui.close', e.id)
  return result
}

/** @type {AsyncOp} */
export async function openFollowedOp(pane, host, bridge, signal) {
  const whyHidden = await openOp(pane, host, bridge, signal)
  await tellOfPane(bridge, host, 'ui.open', pane.id)
  return whyHidden
}

/** @type {AsyncOp} */
export async function closeFollowedOp(pane, host, bridge, signal) {
  const wasOpen = (await host.panes()).some(({ id }) => id === pane.id)
  await closeOp(pane, host, bridge, signal)
  if (wasOpen) await tellOfPane(bridge, host, 'ui.close', pane.id)
}
