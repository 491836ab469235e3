/** @import { Host, Op } from './types.js' */
import { plainText } from '../../../text/prose/plain.js'
import { describe, ignore } from './errors.js'
import { showAtLength } from './ops.js'
import { Records } from './records.js'

/** Decisions are kept for so many days, unless the file keep-days in their folder has another number. */
const KEEP_DAYS = 30

/** The log of decisions, which is written as the records are. */
export class Decisions extends Records {
  name = 'decisions'
  hasFailed = false
  /** @type {Promise<unknown> | undefined} */
  expired

  /**
   * Whoever has only plugins has no modctl to do this.
   * @param {Host} host
   */
  async expire(host) {
    const days = Number(await host.readFile(`${this.folder}/keep-days`, 'text').catch(ignore))
    const oldest = Date.now() - (days >= 1 ? days : KEEP_DAYS) * 86_400_000
    for (const { name, mtimeMs } of await host.list(this.folder))
      if (name.endsWith('.jsonl') && mtimeMs > 0 && mtimeMs < oldest) await host.remove(`${this.folder}/${name}`).catch(ignore)
  }
}

/** @type {Op} */
export function logOp(entry, host, bridge) {
  const log = bridge.service(Decisions)
  const { name } = bridge.wiring.plan
  const previous = log.written
  const t = new Date().toISOString()
  const session = Promise.all([host.sessionId(), host.sessionRoot()])
  session.catch(ignore)
  // The terminal cuts a refused call's reason at 200 characters, and with it what follows.
  if (bridge.start?.isInteractive && entry.tool && entry.decision === 'deny' && (entry.offer || entry.reason?.length > 140))
    host.log(
      plainText(`Refused by the rule ${entry.rule}.`) + (entry.offer ? ` To let it through once, type ${entry.offer}` : ''),
    )
  log.written = bridge
    .detach(async () => {
      await previous
      const [id, root] = await session
      log.rows.push(JSON.stringify({ v: 1, t, client: 'claude', session: id, project: root, ...entry }))
      await log.flush(host, name)
      log.expired ??= bridge.detach(() => log.expire(host)).catch(ignore)
    })
    .catch((error) => {
      if (!log.hasFailed) showAtLength(host, bridge, `The mod ${name} cannot write its log of decisions: ${describe(error)}`)
      log.hasFailed = true
    })
}
