import { mask } from '../interp/internal/engine/mod.js'
import { failing } from '../interp/internal/engine/run.js'
import { messages } from '../interp/internal/js/tables.js'

/** @type {AsyncAction} */
export async function copyAction(args, { hook, task }) {
  const text = mask(hook.mod, args.text)
  if (!text) throw new Error(messages.EmptyText)
  await task.call('copy', { text }).catch(failing(messages.CopyFailed))
}
