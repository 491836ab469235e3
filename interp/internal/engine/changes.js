import { limits, messages } from '../js/tables.js'
import { conditionsHold, runSteps } from './frame.js'
import { mask, remember, showTrouble } from './mod.js'

/** @type {() => Set<Watching>} */
const newWatches = () => new Set()

/**
 * Has the host note the files, and tells of those that it cannot cover. It reports whether there is a watch.
 * @type {NonNullable<HookPlan['beginWatch']>}
 */
export async function beginWatch(frame) {
  const { hook, task, input, match } = frame
  const { mod } = hook
  /** @type {Watching} */
  const watch = { op: { ...match?.watch, keeps: hook.keepsCopies }, call: input.fields.tool_use_id, since: 0 }
  const gaps = await watchFiles(watch, task)
  if (gaps.length > 0 && hook.restores && !hook.warns)
    await hook.decide?.(frame, { decision: 'ask', reason: mask(mod, messages.CannotPutBack(gaps.join(' '))) }, {})
  else for (const gap of gaps) if (!mod.shown.has(gap) && mod.shown.add(gap)) showTrouble(mod, task, gap)
  if (watch.id) remember(mod, newWatches).add((frame.watch = watch))
  return Boolean(watch.id)
}

/** @type {(watch: Watching, task: Task) => Promise<string[]>} */
async function watchFiles(watch, task) {
  try {
    const { id, gaps } = await task.call('watch', watch.op)
    if (watch.id) await task.call('unwatch', { watch: watch.id }).catch(() => {})
    Object.assign(watch, { id, since: Date.now() })
    return gaps ?? []
  } catch (error) {
    return [messages.WatchFailed(Object(error).message)]
  }
}

/**
 * What the person has changed while a tool waited for approval is theirs.
 * @type {Feature}
 */
export const changesFeature = {
  async follow(mod, { event, input, task }) {
    for (const watch of event.name === 'tool.run' ? [...remember(mod, newWatches)] : []) {
      if (watch.call !== input.fields.tool_use_id) continue
      watch.hasStarted = true
      if (Date.now() - watch.since > limits.WatchGoesStale) await watchFiles(watch, task)
    }
  },
}

/**
 * Runs the after steps if the call has changed files, and ends the watch.
 * @type {NonNullable<HookPlan['afterSteps']>}
 */
export async function afterChanges(frame) {
  const { hook, task, vars, watch } = frame
  if (!watch) return undefined
  remember(hook.mod, newWatches).delete(watch)
  try {
    const changes = watch.hasStarted || vars.result.ran ? await task.call('compare', { watch: watch.id }) : []
    if (!changes?.length) return undefined
    vars.result.files = frame.changes = changes
    return (await (hook.fires ?? conditionsHold)(frame)) ? await runSteps(frame, hook.after) : undefined
  } finally {
    await task.call('unwatch', { watch: watch.id }).catch(() => {})
  }
}
