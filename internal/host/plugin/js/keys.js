/** @import { Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { ignore } from './errors.js'
import { attending } from './views.js'

/** Claude Code hands a key on after 50 ms. Until the hook answers, a pane that it opens counts as asked for. */
const KEY_MS = 30

/** @type {(bridge: Bridge, host: Host, e: Fields, next: Next, find: typeof import('../../../../interp/internal/engine/panes.js').workForKey) => Promise<Fields>} */
export async function takeKey(bridge, host, e, next, find) {
  const name = e.key === 'return' ? 'enter' : e.key.toLowerCase()
  const isShifted = e.shift && /^[a-z]/.test(name)
  const key = `${e.ctrl ? 'ctrl+' : ''}${e.meta ? 'alt+' : ''}${isShifted ? 'shift+' : ''}${name}`
  const work = bridge.engine && find(bridge.engine, key, e.component === 'Pane' ? e.requestId : '')
  if (!work) return next(e)
  await Promise.race([attending(bridge, host)(work), host.sleep(KEY_MS).catch(ignore)])
  return {}
}
