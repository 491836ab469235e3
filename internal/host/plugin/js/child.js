/** @import { Detach, Host, Listener } from './types.js' */
import { describe, ignore, isDismissal, kill, sendAll } from './pipe.js'

// Twice the largest event, which a rewrite may repeat.
const LONGEST_LINE = 64 << 20
const TURNS_TO_A_VERDICT = 20

/** The engine as a held child process, spoken to in JSON lines. */
export class ChildTransport {
  #host
  #detach
  #listener
  /** @type {Promise<string>} */
  #token
  /** @type {string[]} */
  #unsent = []
  #writing = false

  /**
   * @param {Host} host
   * @param {Detach} detach
   * @param {string[]} argv
   * @param {Listener} listener
   */
  constructor(host, detach, argv, listener) {
    this.#host = host
    this.#detach = detach
    this.#listener = listener
    this.#token = detach(async () => (await host.open({ argv })).token)
    detach(() => this.#read()).catch((error) => {
      if (isDismissal(error)) listener.dismissed()
      else listener.lost(`could not be run (${describe(error)})`)
    })
  }

  /** @param {string} line */
  send(line) {
    this.#unsent.push(line + '\n')
    if (this.#writing) return
    this.#writing = true
    // A failed write means that the child is gone, and the reader says why.
    this.#detach(() => this.#write()).catch(ignore)
  }

  close() {
    this.#detach(async () => kill(this.#host, await this.#token, 'SIGKILL')).catch(ignore)
  }

  async #write() {
    const token = await this.#token
    while (this.#unsent.length > 0) {
      await sendAll(this.#host, token, this.#unsent.splice(0).join(''), () => this.#listener.progress())
    }
    this.#writing = false
  }

  async #read() {
    const token = await this.#token
    let partial = ''
    let complaint = ''
    for (;;) {
      const piece = await this.#host.read({ token })
      if ('exit' in piece) {
        const how = piece.exit.signal ?? `exit code ${piece.exit.code}`
        return this.#listener.lost(`stopped (${[how, complaint.trim().split('\n')[0]].filter(Boolean).join(': ')})`)
      }
      if (piece.stream !== 'stdout') {
        complaint = (complaint + piece.text).slice(0, 200)
        continue
      }
      const lines = piece.text.split('\n')
      lines[0] = partial + lines[0]
      partial = lines.pop() ?? ''
      if (partial.length > LONGEST_LINE) return this.#listener.lost('said something that has no end')
      for (const line of lines) this.#listener.line(line)
      // The hook that waits goes on first, as asking for more takes a tenth of a millisecond.
      for (let turn = 0; turn < TURNS_TO_A_VERDICT; turn++) await undefined
    }
  }
}
