/** @import { Detach, Fields, Host, Program } from './types.js' */
import { cutAt, describe, ignore, kill, sendAll } from './pipe.js'
import { Reaper } from './reaper.js'

const KILLED = { exit: { signal: 'SIGKILL' } }
// The engine gets no more at once, so that a flood leaves room for events.
const LONGEST_PIECE = 32 << 10

/** The programs that the mod has started. */
export class Programs {
  #detach
  #reaper
  /** @type {Map<string, () => void>} The running ones, each with a way to end a pending read. */
  #held = new Map()
  /** @type {Map<string, Fields[]>} The unread output of those that have been run to their end. */
  #finished = new Map()
  /** @type {Map<string, { stream: string, text: string }>} What is left of a long piece. */
  #rests = new Map()
  /** @type {Map<number | undefined, Promise<string>>} By request, those that the engine has not yet read from. */
  #unclaimed = new Map()

  /** @param {Detach} detach */
  constructor(detach) {
    this.#detach = detach
    this.#reaper = new Reaper(detach)
  }

  get running() {
    return this.#held.size > 0
  }

  /**
   * @param {Host} host
   * @param {Program} program
   * @param {number | undefined} request
   * @param {boolean} exiting Claude Code is exiting, and holds no more children.
   */
  async start(host, program, request, exiting) {
    const started = host.hookEnv().then((env) => {
      const complete = { ...program, env: { ...env, ...program.env } }
      return exiting ? this.#runToEnd(host, complete) : this.#open(host, complete)
    })
    this.#unclaimed.set(request, started)
    try {
      return { process: `${request} ${await started}` }
    } catch (error) {
      this.#unclaimed.delete(request)
      if (describe(error).includes('still running after')) return { timedOut: true }
      if (!describe(error).includes('ENOENT')) throw error
      return { missing: program.cwd && !(await host.exists(program.cwd)) ? 'cwd' : 'program' }
    }
  }

  /**
   * Kills a program whose start the engine gave up on, perhaps just as it was answered.
   *
   * @param {Host} host
   * @param {number} request
   */
  abandon(host, request) {
    this.#unclaimed.get(request)?.then((token) => this.#kill(host, token), ignore)
    this.#unclaimed.delete(request)
  }

  /**
   * @param {Host} host
   * @param {string} process
   * @returns {Promise<unknown>}
   */
  async read(host, process) {
    const token = this.#claim(process)
    const unread = this.#finished.get(token)
    if (unread) return unread.length > 1 ? unread.shift() : unread[0]
    if (!this.#held.has(token)) return KILLED
    const rest = this.#rests.get(token)
    if (rest) return this.#nextPart(token, rest)
    return new Promise((resolve, reject) => {
      this.#held.set(token, () => resolve(KILLED))
      host.read({ token }).then((piece) => {
        if ('exit' in piece) this.#forget(host, token)
        resolve('exit' in piece ? piece : this.#nextPart(token, piece))
      }, reject)
    })
  }

  /**
   * @param {string} token
   * @param {{ stream: string, text: string }} piece
   */
  #nextPart(token, { stream, text }) {
    const end = cutAt(text, LONGEST_PIECE)
    if (end < text.length) this.#rests.set(token, { stream, text: text.slice(end) })
    else this.#rests.delete(token)
    return { [stream]: text.slice(0, end) }
  }

  /**
   * @param {Host} host
   * @param {string} process
   * @param {boolean} force
   */
  stop(host, process, force) {
    const token = this.#claim(process)
    return force ? this.#kill(host, token) : kill(host, token, 'SIGTERM')
  }

  /** @param {Host} host */
  killAll(host) {
    for (const request of this.#unclaimed.keys()) this.abandon(host, Number(request))
    for (const token of this.#held.keys()) void this.#kill(host, token)
  }

  /** @param {string} process */
  #claim(process) {
    const [request, token = ''] = process.split(/ (.*)/)
    this.#unclaimed.delete(Number(request))
    return token
  }

  /**
   * @param {Host} host
   * @param {string} token
   */
  async #kill(host, token) {
    await this.#detach(() => kill(host, token, 'SIGKILL'))
    this.#held.get(token)?.()
    this.#forget(host, token)
  }

  /**
   * @param {Host} host
   * @param {string} token
   */
  #forget(host, token) {
    this.#held.delete(token)
    this.#rests.delete(token)
    this.#reaper.forget(host, token)
  }

  /**
   * @param {Host} host
   * @param {Program} program
   */
  async #open(host, program) {
    // Detached, so that an interrupt leaves it to the engine to send TERM first.
    const { token, pid } = await this.#detach(() => host.open(program))
    this.#reaper.watch(host, token, pid)
    this.#held.set(token, ignore)
    // A program may exit without reading its input.
    this.#detach(() => sendAll(host, token, program.stdin ?? '').then(() => host.end({ token }))).catch(ignore)
    return token
  }

  /**
   * @param {Host} host
   * @param {Program} program
   */
  async #runToEnd(host, program) {
    const { exitCode, stdout, stderr } = await host.run({ ...program, timeoutMs: Math.min(program.timeoutMs ?? 5000, 5000) })
    const token = `finished-${this.#finished.size}`
    this.#finished.set(token, [{ stdout }, { stderr }, { exit: { code: exitCode } }])
    return token
  }
}
