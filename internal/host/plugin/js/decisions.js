/** @import { Host, Op } from './types.js' */
import { messages } from '../../../../interp/internal/js/tables.js'
import { plainText } from '../../../text/prose/plain.js'
import { clip } from '../../../text/prose/prose.js'
import { describe, ignore } from './errors.js'
import { removeOlderThan } from './files.js'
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
    await removeOlderThan(host, this.folder, days >= 1 ? days : KEEP_DAYS, '.jsonl')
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
  if (bridge.wiring.reports) bridge.service(bridge.wiring.reports).decided(host, entry)
  if (bridge.start?.isInteractive && entry.tool && entry.decision === 'deny')
    host.log(refusalLine(entry, bridge.judged.get(entry.call)))
  log.written = bridge
    .detach(async () => {
      await previous
      const [id, root] = await session
      log.rows.push(JSON.stringify({ v: 1, t, client: 'claude', session: id, project: root, ...entry }))
      await log.flush(host, name)
      log.expired ??= bridge.detach(() => log.expire(host)).catch(ignore)
    })
    .catch((error) => {
      if (!log.hasFailed) showAtLength(host, bridge, messages.LogFailed(name, describe(error)))
      log.hasFailed = true
    })
}

/**
 * The terminal folds several calls into one line, and cuts a reason at 200 characters. So each refusal gets a line of its own.
 * @type {(entry: Fields, e?: Fields) => string}
 */
function refusalLine({ mod, rule, tool, offer }, e = {}) {
  const { command, url, file_path, notebook_path, path } = e.input ?? e
  const target = String(command ?? url ?? file_path ?? notebook_path ?? path ?? '').replaceAll('\n', ' ')
  const by = rule ? `the rule ${rule.replace(/^line /, 'on line ')}` : `the mod ${mod}`
  return (
    plainText(`Refused by ${by}: ${tool} ${clip(target, 200)}`.trimEnd()) +
    (offer ? `. To let it through once, type ${offer}` : '')
  )
}
