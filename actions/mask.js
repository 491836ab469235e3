import { maskSecrets, whyNotWritten } from '../interp/internal/engine/masks.js'
import { format } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function maskAction({ files, env }, frame, { line }) {
  if (frame.outcome || frame.run.event.name !== 'tool.call')
    return maskSecrets(frame, line, [files].flat(Infinity).map(format).filter(Boolean), Boolean(env))
  // The checker has put it before the call too.
  const reason = await whyNotWritten(frame)
  return reason ? { decision: 'deny', reason } : undefined
}
