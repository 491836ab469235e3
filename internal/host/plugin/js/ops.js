// What Claude Code does for the engine's requests. Each is named after its op.
/** @import { AsyncOp, Host, Op } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { cut } from '../../../../interp/internal/js/lib/strings.js'
import { messages } from '../../../../interp/internal/js/tables.js'
import { describe, ignore } from './errors.js'
import { homeFact, onWindows } from './session.js'

const MODEL_MS = 30_000
const HELD_LOCK = /\bELOCKED\b|already being held/

/** @type {(bridge: Bridge, show: () => void) => void} */
const onceStarted = (bridge, show) => (bridge.start ? show() : void bridge.early.push(show))

/** @type {(host: Host, bridge: Bridge, text: string) => void} */
export function showAtLength(host, bridge, text) {
  onceStarted(bridge, () => {
    host.toast(text, 10_000)
    // A terminal draws three short lines of a toast.
    if (bridge.start?.isInteractive) host.log(text)
  })
}

/** @type {Op} */
export const toastOp = ({ text, ms, trouble }, host, bridge) =>
  trouble ? showAtLength(host, bridge, text) : onceStarted(bridge, () => host.toast(text, ms || undefined))

/**
 * Makes an op that only puts some text before the person.
 * @type {(name: string) => Op}
 */
export const plainOp =
  (name) =>
  ({ text }, host, bridge) =>
    onceStarted(bridge, () => void Promise.resolve(host[`show ${name}`]?.(text)).catch(ignore))

/** @type {Op} */
export const sleepOp = ({ ms }, host, _, signal) => host.sleep(ms, signal)

/** @type {Op} */
export const holdOp = (_, host, __, signal) => host.waitUntil(new Promise((resolve) => signal.addEventListener('abort', resolve)))

/**
 * Windows has no HOME of its own.
 * @type {AsyncOp}
 */
export const envOp = async ({ name }, host) =>
  name === 'HOME' && onWindows(host) ? (await homeFact(host))?.replaceAll('\\', '/') : host.env[name]?.()

/**
 * A plugin can read a variable only by a name that its source has, so a program lists them.
 * @type {AsyncOp}
 */
export async function environmentOp(_, host) {
  const { stdout } = await host.run({ argv: onWindows(host) ? ['cmd', '/d', '/c', 'set'] : ['/usr/bin/env', '-0'] })
  return Object.fromEntries(stdout.split(onWindows(host) ? '\r\n' : '\0').map((variable) => cut(variable, '=')))
}

/** @type {AsyncOp} */
export async function submitOp({ text, asUser }, host) {
  const { drop } = await host.submit(asUser ? { text, asUser } : { text })
  if (drop !== undefined) throw new Error(drop)
}

/** @type {AsyncOp} */
export async function openOp({ focus, ...pane }, host) {
  const { reason = '' } = await host.openPane({ ...pane, ...(focus && { focus }), closeOnEscape: true })
  return reason.startsWith('no-surface') ? '' : reason
}

/** @type {Op} */
export const closeOp = ({ id }, host) => host.closePane(id)

/** @type {Op} */
export const redrawOp = (_, host) => host.redraw()

/** @type {Op} */
export const commandOp = (command, host) => host.addCommand(command)

/** @type {Op} */
export const toolOp = (tool, host) => host.addTool({ ...tool, isDeferred: false })

/** @type {Op} */
export const fetchOp = ({ url, ...init }, host) => host.fetch(url, init)

/** @type {AsyncOp} */
export async function modelOp({ prompt, choices, model }, host, _, signal) {
  if (choices) {
    const answered = new AbortController()
    const late = host.sleep(MODEL_MS, answered.signal).then(() => Promise.reject(new Error(messages.TookTooLong)))
    return Promise.race([host.classify(prompt, choices, model && { model }), late]).finally(() => answered.abort())
  }
  const { text, reason, error } = await host.complete({ model: model ?? 'haiku', prompt, timeoutMs: MODEL_MS }, signal)
  if (text === undefined) throw new Error(reason === 'aborted' ? messages.TookTooLong : (error ?? reason))
  return text
}

/** @type {Op} */
export const loadOp = ({ key }, host, _, signal) => despiteLock(host, signal, () => host.load(key))

/** @type {AsyncOp} */
export const saveOp = async ({ key, value, version }, host, _, signal) =>
  (await despiteLock(host, signal, () => host.save(key, value, version))).isSet

/**
 * Tries again for about half a minute while other sessions hold the store's lock.
 * @type {<T>(host: Host, signal: AbortSignal, work: () => Promise<T>) => Promise<T>}
 */
async function despiteLock(host, signal, work) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work()
    } catch (error) {
      if (attempt > 40 || !HELD_LOCK.test(describe(error))) throw error
      await host.sleep(Math.ceil(Math.random() * 50 * attempt), signal)
    }
  }
}
