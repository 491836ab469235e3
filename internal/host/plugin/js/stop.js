// At a company there is no classic.Stop. The mods get it when a turn has ended, and a refusal starts another turn.
// To the mods, that turn goes on from the one before, as it would anywhere else.
/** @import { Host, Next } from './types.js' */
/** @import { Adapter } from './adapters.js' */
/** @import { Bridge } from './bridge.js' */
import { limits } from '../../../../interp/internal/js/tables.js'
import { insteadOf, posing } from './adapters.js'
import { isAtCompany } from './company.js'
import { describe, ignore } from './errors.js'
import { submitOp } from './ops.js'

const FEEDBACK = 'Stop hook feedback:\n'

class SendBacks {
  /** It counts those of all plugins, so that two cannot send Claude back in turns for ever. */
  inARow = 0
  /** @type {number | undefined} How long the turn had taken when this plugin sent Claude back. */
  durationMs
}

/** @type {Adapter} */
export async function forwardTurnStart(bridge, host, e, next) {
  if (e.agentId || !(await isAtCompany(bridge, host))) return bridge.forward(host, e, next)
  const sendBacks = bridge.service(SendBacks)
  // Claude Code puts a line with the plugin's name before a plugin's prompt.
  const isSentBack = e.text.startsWith(FEEDBACK, e.text.indexOf('\n') + 1)
  sendBacks.inARow = isSentBack ? sendBacks.inARow + 1 : 0
  if (!isSentBack) sendBacks.durationMs = undefined
  return sendBacks.durationMs === undefined ? bridge.forward(host, e, next) : next(e)
}

/** @type {Adapter} */
export async function forwardTurnEnd(bridge, host, e, next) {
  if (e.agentId || !(await isAtCompany(bridge, host))) return bridge.forward(host, e, next)
  const sendBacks = bridge.service(SendBacks)
  const durationMs = e.durationMs + (sendBacks.durationMs ?? 0)
  const reason = e.reason === 'answer' ? await judgeStop(bridge, host, e, next) : undefined
  const goesOn = reason !== undefined && sendBacks.inARow < limits.MaxSendBacks && !next.signal.aborted
  sendBacks.durationMs = goesOn ? durationMs : undefined
  if (!goesOn)
    return bridge.forward(
      host,
      { ...e, durationMs },
      insteadOf(next, () => next(e)),
    )
  bridge
    .detach(() => submitOp({ text: FEEDBACK + reason }, host, bridge, next.signal))
    .catch((error) => bridge.complain(host, `Claude could not be sent back to work (${describe(error)})`))
  // claude -p exits unless the prompt is queued by the end of this hook.
  await host.sleep(0).catch(ignore)
  return next(e)
}

/**
 * Gives the reason for which the mods send Claude back, if they do.
 * @type {(bridge: Bridge, host: Host, e: Fields, next: Next) => Promise<string | undefined>}
 */
async function judgeStop(bridge, host, e, next) {
  const [id, cwd, info] = await Promise.all([host.sessionId(), host.sessionCwd(), host.sessionInfo()])
  const stop = {
    last_assistant_message: e.answer,
    stop_hook_active: bridge.service(SendBacks).inARow > 0,
    session_id: id,
    cwd,
    transcript_path: info.transcriptPath,
  }
  const letStop = posing('classic.Stop', next, async () => ({}))
  return (await bridge.decide(host, stop, letStop)).block
}
