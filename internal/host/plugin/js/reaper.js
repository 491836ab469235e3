/** @import { Detach, Host } from './types.js' */
import { ignore } from './errors.js'

// Each line replaces the list of process groups. Its input ends when Claude Code dies.
const REAPER_SCRIPT = `while read -r line; do groups=$line; done
[ -n "$groups" ] || exit
kill -s TERM -- $groups
sleep 1
kill -s KILL -- $groups`

/** A killed Claude Code leaves its children running. This is one more child, which then ends the others. */
export class Reaper {
  #detach
  /** @type {Map<string, number>} By token. */
  #pids = new Map()
  /** @type {Promise<{ token: string }> | undefined} */
  #shell

  /** @param {Detach} detach */
  constructor(detach) {
    this.#detach = detach
  }

  /**
   * @param {Host} host
   * @param {string} token
   * @param {number | undefined} pid
   */
  watch(host, token, pid) {
    if (!pid || pid < 2) return
    this.#pids.set(token, pid)
    this.#update(host)
  }

  /**
   * @param {Host} host
   * @param {string} token
   */
  forget(host, token) {
    if (this.#pids.delete(token)) this.#update(host)
  }

  /** @param {Host} host */
  #update(host) {
    this.#detach(async () => {
      const { token } = await (this.#shell ??= host.open({ argv: ['/bin/sh', '-c', REAPER_SCRIPT, 'modctl-reaper'], cwd: '/' }))
      await host.send({ token, text: [...this.#pids.values()].map((pid) => `-${pid}`).join(' ') + '\n' })
    }).catch(ignore) // Windows has no /bin/sh.
  }
}
