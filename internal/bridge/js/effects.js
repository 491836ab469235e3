/** @import { Detach, Fields, Host, Program, Request } from './types.js' */
import { Programs } from './programs.js'
import { Records } from './records.js'

const TROUBLE_TOAST_MS = 10_000

/** Performs the engine's requests, and keeps what they need to know of the session. */
export class Effects {
  /** Whether Claude is working. The bridge clears it, with `Engine.becomeIdle`. */
  inTurn = false
  /** Whether Claude Code is on its way out. */
  exiting = false
  /** @type {Fields | undefined} The event that started the session. */
  start
  programs
  #records
  /** @type {(() => void)[]} Claude Code drops a toast from before `session.start`. */
  #earlyToasts = []

  /**
   * @param {string} name
   * @param {Detach} detach
   */
  constructor(name, detach) {
    this.programs = new Programs(detach)
    this.#records = new Records(name, detach)
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  observe(event, e) {
    if (event === 'session.start') {
      this.start = e
      for (const show of this.#earlyToasts.splice(0)) show()
    }
    if (event === 'session.end' && e.reason !== 'clear' && e.reason !== 'resume') this.exiting = true
    if (event === 'turn.start' && !e.agentId) this.inTurn = true
  }

  /**
   * @param {Host} host
   * @param {Request} request
   * @param {AbortSignal} signal Aborts when the engine abandons the request.
   * @returns {Promise<unknown>}
   */
  async perform(host, { id, op, args }, signal) {
    switch (op) {
      case 'toast':
        if (args.trouble) return this.showTrouble(host, String(args.text))
        return this.#onceStarted(() => host.toast(String(args.text), args.ms ? Number(args.ms) : undefined))
      case 'sleep':
        return host.sleep(Number(args.ms), signal)
      case 'hold':
        return hold(host, signal)
      case 'idle':
        return null
      case 'submit':
        return submit(host, String(args.text), args.asUser === true)
      case 'record':
        return this.#records.append(host, await configDir(host), String(args.row))
      case 'session':
        return this.#session(host, /** @type {string[]} */ (args.fields))
      case 'env':
        return (await host.env[String(args.name)]?.()) ?? ''
      case 'start':
        return this.programs.start(host, /** @type {Program} */ (args), id, this.exiting)
      case 'read':
        return this.programs.read(host, String(args.process))
      case 'stop':
        return this.programs.stop(host, String(args.process), args.force === true)
      default:
        throw new Error(`this plugin cannot ${op}; build it again`)
    }
  }

  /**
   * @param {Host} host
   * @param {string} text
   */
  showTrouble(host, text) {
    this.#onceStarted(() => {
      host.toast(text, TROUBLE_TOAST_MS)
      // A terminal draws three short lines of a toast.
      if (this.start?.isInteractive) host.log(text)
    })
  }

  /** @param {() => void} show */
  #onceStarted(show) {
    if (this.start) show()
    else this.#earlyToasts.push(show)
  }

  /**
   * @param {Host} host
   * @param {string[]} fields
   */
  async #session(host, fields) {
    /** @type {Record<string, () => Promise<unknown>>} */
    const readers = {
      id: host.sessionId,
      cwd: host.sessionCwd,
      root: host.sessionRoot,
      model: host.sessionModel,
      repo: async () => (await host.sessionRepo?.())?.root,
      home: () => homeDir(host),
      configDir: () => configDir(host),
      interactive: async () => this.start?.isInteractive ?? (await host.sessionSurface()) === 'terminal',
    }
    return Object.fromEntries(await Promise.all(fields.map(async (field) => [field, await readers[field]?.()])))
  }
}

/**
 * @param {Host} host
 * @param {AbortSignal} signal
 */
function hold(host, signal) {
  const released = new Promise((resolve) => signal.addEventListener('abort', () => resolve(null)))
  host.waitUntil(released)
  return released
}

/**
 * @param {Host} host
 * @param {string} text
 * @param {boolean} asUser
 */
async function submit(host, text, asUser) {
  const { drop } = await host.submit(asUser ? { text, asUser } : { text })
  if (drop !== undefined) throw new Error(drop)
}

/** @param {Host} host */
async function homeDir(host) {
  const onWindows = /^[A-Za-z]:/.test(host.pluginRoot())
  return onWindows ? host.env.USERPROFILE?.() : host.env.HOME?.()
}

/** @param {Host} host */
async function configDir(host) {
  const [custom, home] = await Promise.all([host.env.CLAUDE_CONFIG_DIR?.(), homeDir(host)])
  if (!custom && !home) throw new Error('neither CLAUDE_CONFIG_DIR nor a home folder is set')
  return custom || `${home}/.claude`
}
