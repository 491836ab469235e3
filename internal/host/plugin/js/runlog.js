/** @import { Host } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { limits } from '../../../../interp/internal/js/tables.js'
import { ignore } from './errors.js'
import { removeOlderThan } from './files.js'
import { configDirFact } from './session.js'

/** Notes each conversation in which a guard runs, so that modctl doctor can find those in which it did not. */
export class RunLog {
  noted = ''
  /** @type {Promise<unknown>} */
  written = Promise.resolve()

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.bridge = bridge
  }

  /**
   * A turn is the first event at which a resumed conversation has its own id.
   * @param {Host} host @param {string} event
   */
  before(host, event) {
    if (event === 'turn.start') this.written = this.bridge.detach(() => this.note(host)).catch(ignore)
  }

  /** @param {Host} _ @param {string} event */
  async after(_, event) {
    if (event === 'session.end') await this.written
  }

  /** @param {Host} host */
  async note(host) {
    const id = await host.sessionId()
    if (id === this.noted) return
    const folder = `${await configDirFact(host)}/mods/ran/plugin/${this.bridge.wiring.plan.name}`
    await host.write(`${folder}/${id}`, '')
    this.noted = id
    removeOlderThan(host, folder, limits.RunLogDays, '').catch(ignore)
  }
}
