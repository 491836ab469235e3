/** @import { Detach, Host } from './types.js' */
import { describe } from './pipe.js'

/**
 * What the engine has asked to keep. Here it outlives the engine and /clear,
 * and in `$.state` it outlives a reload of this module.
 */
export class Memory {
  /** @type {Record<string, string>} */
  kept = {}
  #detach
  #onTrouble
  /** @type {Promise<void> | undefined} */
  #recalled
  #unsaved = false
  #saving = false

  /**
   * @param {Detach} detach
   * @param {(host: Host, why: string) => void} onTrouble
   */
  constructor(detach, onTrouble) {
    this.#detach = detach
    this.#onTrouble = onTrouble
  }

  /**
   * Takes over what the module kept before a reload.
   *
   * @param {Host} host
   */
  recall(host) {
    const read = host.recall
    return (this.#recalled ??=
      read &&
      this.#detach(read).then(
        ({ value }) => void (this.kept = { ...value }),
        (error) => this.#onTrouble(host, `its state from before the reload is lost (${describe(error)})`),
      ))
  }

  /**
   * @param {Host} host
   * @param {{ key: string, value: string }} entry
   */
  keep(host, { key, value }) {
    this.kept[key] = value
    this.save(host)
  }

  /** @param {Host} host */
  save(host) {
    this.#unsaved = Object.keys(this.kept).length > 0
    if (this.#saving || !this.#unsaved) return
    this.#saving = true
    this.#detach(async () => {
      try {
        while (this.#unsaved) {
          this.#unsaved = false
          await host.keep({ ...this.kept })
        }
      } finally {
        this.#saving = false
      }
    }).catch((error) => this.#onTrouble(host, `its state would not last through a reload (${describe(error)})`))
  }
}
