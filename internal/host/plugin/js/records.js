/** @import { Host, Op } from './types.js' */
import { describe } from './errors.js'
import { configDirFact } from './session.js'

/** A file is written whole each time, so it is kept short. */
const FILE_LENGTH = 32 << 10

/** Writes rows to files that nobody else writes. No event waits for that, except the end of the session. */
export class Records {
  name = 'metrics'
  folder = ''
  file = ''
  text = ''
  /** @type {string[]} */
  rows = []
  /** @type {Promise<unknown>} */
  written = Promise.resolve()

  /** @param {Host} _ @param {string} event */
  async after(_, event) {
    if (event === 'session.end') await this.written
  }

  /** How much of the text is in the file. */
  saved = 0

  /** @param {Host} host @param {string} plugin @returns {Promise<void>} */
  async flush(host, plugin) {
    if (this.rows.length === 0) return
    const now = new Date().toISOString().replace(/[-:.]/g, '')
    // A file of an earlier day may have been merged into another, or have expired.
    if (!this.file.startsWith(now.slice(0, 8)) || this.text.length > FILE_LENGTH) {
      this.file = `${now}-${plugin}-${crypto.randomUUID().slice(0, 8)}.jsonl`
      this.text = ''
      this.saved = 0
    }
    // A row that fails now goes with the next one.
    this.text += `${this.rows.splice(0).join('\n')}\n`
    // Claude Code cannot append, and only its rename is atomic.
    const path = `${(this.folder ||= `${await configDirFact(host)}/mods/${this.name}`)}/${this.file}`
    await host.write(`${path}.tmp`, this.text)
    // Windows replaces no file that another program has open, so the rows then go on in a new one.
    await host.rename(`${path}.tmp`, path).catch((error) => {
      if (!/EPERM|EBUSY/.test(error.message) || this.saved === 0) throw error
      return host
        .remove(`${path}.tmp`)
        .then(() =>
          Object.assign(this, { file: '', rows: [this.text.slice(this.saved).trimEnd(), ...this.rows] }).flush(host, plugin),
        )
    })
    this.saved = this.text.length
  }
}

/** @type {Op} */
export function recordOp({ row, onFailure }, host, bridge) {
  const records = bridge.service(Records)
  const previous = records.written
  records.rows.push(row)
  records.written = bridge
    .detach(() => previous.then(() => records.flush(host, bridge.wiring.plan.name)))
    .catch((error) => onFailure(new Error(describe(error))))
}
