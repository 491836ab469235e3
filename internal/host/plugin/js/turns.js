/** @import { Host, Op } from './types.js' */
import { ignore } from './errors.js'

/** Knows whether Claude is working, and who waits for it to stop. */
export class Turns {
  isInTurn = false
  /** @type {((value: null) => void)[]} */
  waiting = []

  /** @param {Host} _ @param {string} event @param {Fields} e */
  before(_, event, e) {
    this.isInTurn ||= event === 'turn.start' && !e.agentId
  }

  /** @param {Host} host @param {string} event @param {Fields} e */
  async after(host, event, e) {
    if (event !== 'session.end' && (event !== 'turn.complete' || e.agentId)) return
    this.isInTurn = false
    if (this.waiting.length === 0) return
    for (const wake of this.waiting.splice(0)) wake(null)
    // claude -p exits unless a relayed message is queued by the end of this hook.
    await host.sleep(0).catch(ignore)
  }
}

/** @type {Op} */
export function idleOp(_, __, bridge) {
  const turns = bridge.service(Turns)
  return turns.isInTurn ? new Promise((wake) => turns.waiting.push(wake)) : null
}
