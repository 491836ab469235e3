import { remember } from '../interp/internal/engine/mod.js'
import { until } from '../interp/internal/engine/task.js'
import { newSpawned } from './spawn.js'
import { KILLED } from './spawn_program.js'

/** @type {AsyncAction} */
export async function killAction({ id }, { hook, task, isStreaming }) {
  const { running } = remember(hook.mod, newSpawned)
  const job = running.get(id)
  if (!job) return
  job.isKilled = true
  job.child?.stop(KILLED)
  // Wait for the program's end, as the next step may start it again. A kill in its own lines would wait for ever, so it does not.
  await until(task, () => running.get(id) !== job || Boolean(isStreaming && job.child?.isDelivering))
}
