/** @import { Detach, Fields, Host, Program, Request } from './types.js' */
import { append, readText, stat, which } from './files.js'
import { Memory } from './memory.js'
import { ignore, isDismissal } from './pipe.js'
import { Programs } from './programs.js'
import { Records } from './records.js'

const TROUBLE_TOAST_MS = 10_000
const MODEL_MS = 30_000

/** Performs the engine's requests, and keeps what they need to know of the session. */
export class Effects {
  /** Whether Claude is working. The bridge clears it, with `Engine.becomeIdle`. */
  inTurn = false
  /** Whether Claude Code is on its way out. */
  exiting = false
  /** @type {Fields | undefined} The event that started the session. */
  start
  programs
  memory
  #records
  /** @type {(() => void)[]} Claude Code drops what is shown before `session.start`. */
  #early = []
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve()
  #detach

  /**
   * @param {string} name
   * @param {Detach} detach
   * @param {(host: Host, why: string) => void} onTrouble
   */
  constructor(name, detach, onTrouble) {
    this.memory = new Memory(detach, onTrouble)
    this.#detach = detach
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
      for (const show of this.#early.splice(0)) show()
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
        return this.#read(host, String(args.process), signal)
      case 'stop':
        return this.programs.stop(host, String(args.process), args.force === true)
      case 'open':
        return open(host, args)
      case 'close':
        return host.closePane(String(args.id))
      case 'redraw':
        return host.redraw()
      case 'command':
        return void (await host.addCommand(args))
      case 'tool':
        return void (await host.addTool({ ...args, isDeferred: false }))
      case 'fetch':
        return fetch(host, args)
      case 'model':
        return askModel(host, String(args.prompt), /** @type {string[] | undefined} */ (args.choices), signal)
      case 'stat':
        return stat(host, String(args.path))
      case 'list':
        return host.list(String(args.path))
      case 'readFile':
        return readText(host, String(args.path))
      case 'writeFile':
        return this.#write(host, String(args.path), String(args.text), args.append === true)
      case 'which':
        return which(host, String(args.name), onWindows(host))
      case 'load':
        return host.load(String(args.key))
      case 'save':
        return (await host.save(String(args.key), String(args.value), Number(args.version))).isSet
      default: {
        const show = host[`show ${op}`]
        if (!show) throw new Error(`this plugin cannot ${op}; build it again`)
        return this.#onceStarted(() => void Promise.resolve(show(String(args.text))).catch(ignore))
      }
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

  /**
   * Claude Code ends the programs before it raises `session.end`. To an engine
   * that outlives them, that must not look like their failure.
   *
   * @param {Host} host
   * @param {string} process
   * @param {AbortSignal} signal
   */
  async #read(host, process, signal) {
    const { exiting } = this
    try {
      return await this.programs.read(host, process)
    } catch (error) {
      if (exiting || !isDismissal(error)) throw error
      if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve))
      throw error
    }
  }

  /**
   * Writes in order, and detached, so that an interrupt leaves no file half written.
   *
   * @param {Host} host
   * @param {string} path
   * @param {string} text
   * @param {boolean} appends
   */
  #write(host, path, text, appends) {
    const previous = this.#lastWrite
    const write = this.#detach(async () => {
      await previous
      await (appends ? append(host, path, text) : host.write(path, text))
    })
    this.#lastWrite = write.catch(ignore)
    return write
  }

  /** @param {() => void} show */
  #onceStarted(show) {
    if (this.start) show()
    else this.#early.push(show)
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
      usage: () => host.usage(),
      breakdown: async () => without('gridRows', (await host.usage({ breakdown: 'summary' })).context.breakdown),
      agents: host.agents,
      messages: async () => (await host.messages()).map(withoutRecords),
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

/**
 * @param {Host} host
 * @param {Fields} pane
 * @returns {Promise<string>} Why a screen that is there does not show it.
 */
async function open(host, { rows, ...pane }) {
  const { reason = '' } = await host.openPane({ ...pane, closeOnEscape: true, rows: Math.max(Number(rows), 1) })
  return reason.startsWith('no-surface') ? '' : reason
}

/**
 * @param {Host} host
 * @param {Fields} request
 */
async function fetch(host, { url, ...init }) {
  const { status, text } = await host.fetch(String(url), init)
  return { status, text }
}

/**
 * @param {Host} host
 * @param {string} prompt
 * @param {string[] | undefined} choices
 * @param {AbortSignal} signal
 */
async function askModel(host, prompt, choices, signal) {
  if (choices) {
    const answered = new AbortController()
    const late = host.sleep(MODEL_MS, answered.signal).then(() => Promise.reject(new Error('it took too long')))
    return (await Promise.race([host.classify(prompt, choices), late]).finally(() => answered.abort())) ?? ''
  }
  const { text, reason, error } = await host.complete({ model: 'haiku', prompt, timeoutMs: MODEL_MS }, signal)
  if (text === undefined) throw new Error(reason === 'aborted' ? 'it took too long' : (error ?? reason))
  return text
}

/**
 * @param {string} key
 * @param {Fields} [fields]
 */
function without(key, fields) {
  return fields && { ...fields, [key]: undefined }
}

/**
 * A message has each tool's output three times over. The engine gets it once.
 *
 * @param {{ toolUses: Fields[] }} message
 */
function withoutRecords(message) {
  return without('toolResults', { ...message, toolUses: message.toolUses.map((use) => without('result', use)) })
}

/** @param {Host} host */
function onWindows(host) {
  return /^[A-Za-z]:/.test(host.pluginRoot())
}

/** @param {Host} host */
async function homeDir(host) {
  return onWindows(host) ? host.env.USERPROFILE?.() : host.env.HOME?.()
}

/** @param {Host} host */
async function configDir(host) {
  const [custom, home] = await Promise.all([host.env.CLAUDE_CONFIG_DIR?.(), homeDir(host)])
  if (!custom && !home) throw new Error('neither CLAUDE_CONFIG_DIR nor a home folder is set')
  return custom || `${home}/.claude`
}
