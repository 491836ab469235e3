/** @import { AsyncOp } from './types.js' */

const CONVERSATIONS_KEPT = 50

/**
 * The store has each conversation's latest number, so that one which is still on the screen from before a reload is not given out again.
 * @type {AsyncOp}
 */
export async function numberOp({ after }, host) {
  const id = await host.sessionId()
  for (;;) {
    const { value = '{}', version } = await host.load('refusals')
    const { [id]: latest = 0, ...others } = JSON.parse(String(value))
    const number = Math.max(latest, after) + 1
    const kept = Object.fromEntries([...Object.entries(others), [id, number]].slice(-CONVERSATIONS_KEPT))
    if ((await host.save('refusals', JSON.stringify(kept), version)).isSet) return number
  }
}
