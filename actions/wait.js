import { sleep } from '../interp/internal/engine/task.js'

const MAX_WAITED_MS = 8000

/** @type {WeakMap<Task, number>} */
const waited = new WeakMap()

/** @type {AsyncAction} */
export async function waitAction({ duration }, { task }) {
  if (task.role === 'foreground') {
    const total = (waited.get(task) ?? 0) + duration
    if (total > MAX_WAITED_MS) throw new Error('outside the background, waits may add up to 8s at most')
    waited.set(task, total)
  }
  await sleep(task, Math.trunc(duration))
}
