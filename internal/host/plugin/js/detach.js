/** @import { Detach } from './types.js' */

/**
 * Claude Code ties a `$` call to the hook whose async context it is made in,
 * and cuts it short when that hook is interrupted. Timers and
 * streams must outlive any hook, so their work is handed to a loop that was
 * started outside of one. Call this from `register`.
 *
 * @returns {Detach}
 */
export function startDetachedLoop() {
  /** @type {(() => void)[]} */
  const jobs = []
  let wake = () => {}
  void (async () => {
    for (;;) {
      await new Promise((resolve) => (wake = () => resolve(undefined)))
      // A job may add another.
      while (jobs.length > 0) jobs.shift()?.()
    }
  })()
  return (job) =>
    new Promise((resolve, reject) => {
      jobs.push(() => void (async () => job())().then(resolve, reject))
      wake()
    })
}
