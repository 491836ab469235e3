/** @import { Host } from './types.js' */

// One send holds 4 MiB, and a UTF-16 unit takes at most 3 bytes.
const UNITS_PER_SEND = 1 << 20
const PLAIN_WORDS = new Map([
  ['', 'no reason was given'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'your share of the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'permission is denied'],
])

/**
 * Writes text of any length to a child.
 *
 * @param {Host} host
 * @param {string} token
 * @param {string} text
 * @param {() => void} [onProgress]
 */
export async function sendAll(host, token, text, onProgress) {
  for (let from = 0; from < text.length;) {
    const to = cutAt(text, from + UNITS_PER_SEND)
    await host.send({ token, text: text.slice(from, to) })
    onProgress?.()
    from = to
  }
}

/**
 * The place at or just before `index` where text can be cut without halving a character.
 *
 * @param {string} text
 * @param {number} index
 */
export function cutAt(text, index) {
  if (index >= text.length) return text.length
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index
}

/**
 * Signals a child and its children. One that has exited is no error.
 * `$.process.close` is not used, as it can hold up `claude -p` for half a minute.
 *
 * @param {Host} host
 * @param {string} token
 * @param {'SIGTERM' | 'SIGKILL'} signal
 */
export function kill(host, token, signal) {
  // Windows has no process groups.
  return host.signal({ token, signal, to: 'group' }).catch(() => host.signal({ token, signal, to: 'child' }).catch(ignore))
}

/**
 * The words of an error, without the call that Claude Code puts before them.
 *
 * @param {unknown} error
 */
export function describe(error) {
  const message = error instanceof Object && 'message' in error ? String(error.message) : String(error)
  const words = message.replace(/^[\w-]+: \$\.\S+?\(.*?\) (failed( to start)?: )?/, '')
  return PLAIN_WORDS.get(words.split(': ').at(-1) ?? '') ?? words
}

/** For a failure that changes nothing, such as writing to a child that has exited. */
export function ignore() {}

/**
 * Whether it is what Claude Code says of a child once it has begun to exit, or to unload the plugin.
 *
 * @param {unknown} error
 */
export function isDismissal(error) {
  return /^aborted$|no longer running/.test(describe(error))
}
