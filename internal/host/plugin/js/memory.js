/** @import { Host } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { describe } from './errors.js'

/** What the engine has asked to keep. Here it outlives /clear, and in $.state it outlives a reload of this module. */
export class Memory {
  /** @type {Record<string, string>} */
  kept = {}
  /** @type {Promise<unknown> | undefined} */
  recalled
  isUnsaved = false
  isSaving = false

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.bridge = bridge
  }

  /**
   * Takes over what the module kept before a reload.
   * @param {Host} host
   */
  recall(host) {
    return (this.recalled ??= this.bridge.detach(host.recall).then(
      ({ value }) => Object.assign(this.kept, value),
      (error) => this.bridge.complain(host, `its state from before the reload is lost (${describe(error)})`),
    ))
  }

  /**
   * /clear empties $.state, so it is filled again then.
   * @param {Host} host @param {string} event
   */
  after(host, event) {
    if (event === 'session.load' && Object.keys(this.kept).length > 0) this.save(host)
  }

  /** @param {Host} host @param {string} key @param {string} value */
  keep(host, key, value) {
    this.kept[key] = value
    this.save(host)
  }

  /** @param {Host} host */
  save(host) {
    this.isUnsaved = true
    if (this.isSaving) return
    this.isSaving = true
    this.bridge
      .detach(async () => {
        try {
          while (this.isUnsaved) {
            this.isUnsaved = false
            await host.keep({ ...this.kept })
          }
        } finally {
          this.isSaving = false
        }
      })
      .catch((error) => this.bridge.complain(host, `its state would not last through a reload (${describe(error)})`))
  }
}
