import { mask } from '../interp/internal/engine/mod.js'
import { failing } from '../interp/internal/engine/run.js'

/** @type {AsyncAction} */
export async function copyAction(args, { hook, task }) {
  const text = mask(hook.mod, args.text)
  if (!text) throw new Error('the text came out empty')
  await task.call('copy', { text }).catch(failing('nothing was copied'))
}
