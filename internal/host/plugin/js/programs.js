/** @import { AsyncOp, Host, Launch, Op } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { describe, ignore } from './errors.js'
import { Reaper } from './reaper.js'
import { onWindows } from './session.js'
import { launchOnWindows } from './windows.js'

const KILLED_EXIT = { exit: { signal: 'SIGKILL' } }
/** One send holds 4 MiB, and a UTF-16 unit takes at most 3 bytes. */
const UNITS_PER_SEND = 1 << 20

/** The programs that the mods have started. */
class Programs {
  /** @type {Map<string, () => void>} The running ones, each with a way to end a pending read. */
  held = new Map()
  /** @type {Map<string, Fields[]>} The unread output of those that have been run to their end. */
  finished = new Map()

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.detach = bridge.detach
    this.reaper = new Reaper(bridge.detach)
  }

  /** @param {Host} host @param {Launch} launch */
  async open(host, launch) {
    // Detached, so that an interrupt leaves it to the engine to send TERM first.
    const { token, pid } = await this.detach(() => host.open(launch))
    this.reaper.watch(host, token, pid)
    this.held.set(token, ignore)
    // A program may exit without reading its input.
    this.detach(() => sendAll(host, token, launch.stdin ?? '')).catch(ignore)
    return token
  }

  /** @param {Host} host @param {Launch} launch */
  async runToEnd(host, launch) {
    const { exitCode, stdout, stderr } = await host.run({ ...launch, timeoutMs: Math.min(launch.timeoutMs ?? 5000, 5000) })
    const token = `finished-${this.finished.size}`
    this.finished.set(token, [{ stdout }, { stderr }, { exit: { code: exitCode } }])
    return token
  }

  /** @param {Host} host @param {string} token @returns {Promise<unknown>} */
  async read(host, token) {
    const unread = this.finished.get(token)
    if (unread) return unread.length > 1 ? unread.shift() : unread[0]
    if (!this.held.has(token)) return KILLED_EXIT
    return new Promise((resolve, reject) => {
      this.held.set(token, () => resolve(KILLED_EXIT))
      host.read({ token }).then((piece) => {
        if ('exit' in piece) this.forget(host, token)
        resolve('exit' in piece ? piece : { [piece.stream]: piece.text })
      }, reject)
    })
  }

  /** @param {Host} host @param {string} token */
  async kill(host, token) {
    await this.detach(() => sendSignal(host, token, 'SIGKILL'))
    this.held.get(token)?.()
    this.forget(host, token)
  }

  /** @param {Host} host @param {string} token */
  forget(host, token) {
    this.held.delete(token)
    this.reaper.forget(host, token)
  }
}

/** @type {AsyncOp} */
export async function startOp(args, host, bridge, signal) {
  const programs = bridge.service(Programs)
  const started = host.hookEnv().then(async (env) => {
    const plain = { ...args, argv: args.argv, env: { ...env, ...args.env } }
    const launch = onWindows(host) ? await launchOnWindows(host, plain, args.powerShell) : plain
    // Once it is exiting, Claude Code holds no more children.
    return bridge.isExiting ? programs.runToEnd(host, launch) : programs.open(host, launch)
  })
  signal.addEventListener('abort', () => started.then((token) => programs.kill(host, token), ignore))
  try {
    return { process: await started }
  } catch (error) {
    if (describe(error).includes('still running after')) return { timedOut: true }
    if (!describe(error).includes('ENOENT')) throw error
    return { missing: args.cwd && !(await host.exists(args.cwd)) ? 'cwd' : 'program' }
  }
}

/** @type {AsyncOp} */
export async function readOp({ process }, host, bridge, signal) {
  const { isExiting } = bridge
  try {
    return await bridge.service(Programs).read(host, process)
  } catch (error) {
    // Claude Code ends the programs before it raises session.end, which must not look like their failure.
    const isDismissed = !isExiting && /^aborted$|no longer running/.test(describe(error))
    if (isDismissed && !signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve))
    throw error
  }
}

/** @type {Op} */
export const stopOp = ({ process, force }, host, bridge) =>
  force ? bridge.service(Programs).kill(host, process) : sendSignal(host, process, 'SIGTERM')

/**
 * Writes all of a child's input, and halves no character.
 * @type {(host: Host, token: string, text: string) => Promise<void>}
 */
async function sendAll(host, token, text) {
  for (let from = 0, to; from < text.length; from = to) {
    to = from + UNITS_PER_SEND - Number(Number(text.codePointAt(from + UNITS_PER_SEND - 1)) > 0xffff)
    await host.send({ token, text: text.slice(from, to) })
  }
  await host.end({ token })
}

/**
 * Signals a child and its children. $.process.close is not used, as it can hold up claude -p for half a minute.
 * @type {(host: Host, token: string, signal: string) => Promise<void>}
 */
function sendSignal(host, token, signal) {
  // Windows has no process groups, and a child that has exited is no error.
  return host.signal({ token, signal, to: 'group' }).catch(() => host.signal({ token, signal, to: 'child' }).catch(ignore))
}
