import { toolOf } from '../interp/internal/engine/fields.js'
import { mask } from '../interp/internal/engine/mod.js'
import { among, trimEnd } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'
import { payload } from '../interp/lang/value.js'

/** @type {Action} */
export function replyAction({ value }, { hook, run, input }) {
  // Claude Code's other tools each have a result of their own form.
  if (run.event.name === 'tool.call' && !/^(?:bash$|powershell$|mcp__)/i.test(toolOf(input)))
    throw new Error(messages.TakesNoReply(toolOf(input)))
  return { decision: 'reply', reason: trimEnd(mask(hook.mod, payload(value)), among('\n')) }
}
