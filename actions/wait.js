import { sleep } from '../interp/internal/engine/task.js'
import { limits, messages } from '../interp/internal/js/tables.js'

/** @type {WeakMap<Task, number>} */
const waited = new WeakMap()

/** @type {AsyncAction} */
export async function waitAction({ duration }, { task }) {
  if (task.role === 'foreground') {
    const total = (waited.get(task) ?? 0) + duration
    if (total > limits.MaxWaited) throw new Error(messages.WaitsTooLong)
    waited.set(task, total)
  }
  await sleep(task, Math.trunc(duration))
}
