import { messages } from '../interp/internal/js/tables.js'
import { reasonOr } from './actions.js'

/** @type {AsyncAction} */
export async function allowAction({ reason }, frame) {
  const { hook, run } = frame
  // The filters must hold for all that the call reaches, and not only for a part.
  for (const { covers } of hook.tests) if (covers && !(await Promise.resolve(covers(run, hook)).catch(() => false))) return
  return { decision: 'allow', reason: reasonOr(frame, reason, messages.DefaultAllow) }
}
