// Claude Code stops a hook's clock for a tool only if the hook calls it itself.
// So a hook that waits for a call made elsewhere keeps a harmless one in flight, which this plugin delays.
/** @import { Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { ignore } from './errors.js'

const PAUSE_MS = 1000

/** Keeps the clocks of waiting hooks stopped. */
export class Clocks {
  waiting = 0
  /** It ends the last pause, which would hold up the exit of claude -p. */
  idle = new AbortController()

  /** @template T @param {Host} host @param {Promise<T>} work */
  stopDuring(host, work) {
    if (this.waiting++ === 0) this.idle = new AbortController()
    let isDone = false
    const keepPausing = async () => {
      // The sleep keeps the pace if another plugin answers at once.
      while (!isDone) await Promise.all([host.pause(), this.sleep(host)])
    }
    keepPausing().catch(ignore)
    return work.finally(() => {
      isDone = true
      if (--this.waiting === 0) this.idle.abort()
    })
  }

  /** @param {Host} host */
  sleep(host) {
    return host.sleep(PAUSE_MS, this.idle.signal)
  }
}

/** @type {(bridge: Bridge, host: Host, e: Fields, next: Next) => Promise<Fields>} */
export async function delayPause(bridge, host, e, next) {
  if (next.origin?.plugin === bridge.wiring.plan.name) await bridge.service(Clocks).sleep(host).catch(ignore)
  return next(e)
}
