/** @import { Detach, Fields, Host, Request } from './types.js' */
import { describe, ignore, sendAll } from './pipe.js'
import { Records } from './records.js'

/** Performs the engine's requests, and keeps what they need to know of the session. */
export class Effects {
  /** Whether Claude is working. The bridge clears it, with `Engine.becomeIdle`. */
  inTurn = false
  #detach
  #records
  /** @type {Set<string>} */
  #programs = new Set()
  /** @type {boolean | undefined} */
  #interactive

  /**
   * @param {string} name
   * @param {Detach} detach
   */
  constructor(name, detach) {
    this.#detach = detach
    this.#records = new Records(name, detach)
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  observe(event, e) {
    if (event === 'session.start') this.#interactive = e.isInteractive === true
    if (event === 'turn.start' && !e.agentId) this.inTurn = true
  }

  /**
   * @param {Host} host
   * @param {Request} request
   * @param {AbortSignal} signal Aborts when the engine abandons the request.
   * @returns {Promise<unknown>}
   */
  async perform(host, { op, args }, signal) {
    switch (op) {
      case 'toast':
        return host.toast(String(args.text), args.ms ? Number(args.ms) : undefined)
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
        return this.#start(host, /** @type {Program} */ (args), signal)
      case 'read':
        return this.#read(host, String(args.process))
      case 'stop':
        return this.#stop(host, String(args.process), args.force === true)
      default:
        throw new Error(`this plugin cannot ${op}; build it again`)
    }
  }

  /** @param {Host} host */
  endPrograms(host) {
    for (const token of this.#programs) this.#detach(() => this.#stop(host, token, true)).catch(ignore)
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
      configDir: () => configDir(host),
      interactive: async () => this.#interactive ?? (await host.sessionSurface()) === 'terminal',
    }
    return Object.fromEntries(await Promise.all(fields.map(async (field) => [field, await readers[field]?.()])))
  }

  /**
   * @typedef {{ argv: string[], cwd?: string, env?: Record<string, string>, stdin?: string }} Program
   *
   * @param {Host} host
   * @param {Program} program
   * @param {AbortSignal} signal
   */
  async #start(host, { stdin = '', ...program }, signal) {
    const env = { ...(await host.hookEnv()), ...program.env }
    let token
    try {
      // Detached, so that an interrupt leaves it to the engine to send TERM first.
      token = (await this.#detach(() => host.open({ ...program, env }))).token
    } catch (error) {
      if (!describe(error).includes('ENOENT')) throw error
      return { missing: program.cwd && !(await host.exists(program.cwd)) ? 'cwd' : 'program' }
    }
    this.#programs.add(token)
    // A program may exit without reading its input.
    this.#detach(() => sendAll(host, token, stdin).then(() => host.end({ token }))).catch(ignore)
    if (signal.aborted) await this.#detach(() => this.#stop(host, token, true))
    return { process: token }
  }

  /**
   * @param {Host} host
   * @param {string} token
   */
  async #read(host, token) {
    const piece = await host.read({ token })
    if (!('exit' in piece)) return { [piece.stream]: piece.text }
    this.#programs.delete(token)
    return { exit: piece.exit }
  }

  /**
   * @param {Host} host
   * @param {string} token
   * @param {boolean} force
   */
  async #stop(host, token, force) {
    if (force) {
      this.#programs.delete(token)
      return host.close({ token }).catch(ignore)
    }
    // Windows has no process groups.
    const term = (/** @type {string} */ to) => host.signal({ token, signal: 'SIGTERM', to })
    return term('group').catch(() => term('child').catch(ignore))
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
async function configDir(host) {
  const onWindows = /^[A-Za-z]:/.test(host.pluginRoot())
  const [custom, home] = await Promise.all([
    host.env.CLAUDE_CONFIG_DIR?.(),
    onWindows ? host.env.USERPROFILE?.() : host.env.HOME?.(),
  ])
  if (!custom && !home) throw new Error('neither CLAUDE_CONFIG_DIR nor a home folder is set')
  return custom || `${home}/.claude`
}
