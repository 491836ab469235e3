import { format, TEXT } from '../../lang/value.js'
import { needKind } from '../eval/helpers.js'
import { recover } from './fault.js'
import { frameWithoutEvent, runSteps } from './frame.js'
import { remember } from './mod.js'
import { newWithdrawn } from './offers.js'
import { paneNamed, viewsOf } from './screen.js'

/** @type {(v: Vars, name: Value) => Promise<boolean>} */
export async function isOpen({ $frame: { hook, task } }, name) {
  needKind('isOpen', TEXT, name)
  const { pane } = paneNamed(hook.mod, format(name))
  return ((await task.call('panes')) ?? []).includes(pane)
}

/** @type {(frame: Frame, steps?: Step[]) => Promise<Verdict | undefined>} */
const react = (frame, steps) => runSteps(frame, steps).catch((error) => recover(frame, error))

/**
 * Follows the opening or closing of a pane.
 * @type {(engine: Engine, task: Task, event: string, id: string) => Promise<void>}
 */
export async function notePane(engine, task, event, id) {
  for (const mod of engine.mods) mod.noteChange?.('panes', '')
  for (const view of viewsOf(engine))
    if (event === 'ui.close' && view.pane === id) await react(frameWithoutEvent(view, task, event), view.onClose)
}

/**
 * Gives the work for a key in a pane or the band, if there is any.
 * @type {(engine: Engine, key: string, pane: string) => ((task: Task) => Promise<unknown>) | undefined}
 */
export function workForKey(engine, key, pane) {
  const view = viewsOf(engine).find((each) => each.pane === pane && each.keys?.[key])
  return view && ((task) => react(frameWithoutEvent(view, task, 'ui.key'), view.keys?.[key]))
}

/**
 * The same at the prompt, where a command's output goes into the transcript.
 * @type {typeof workForKey}
 */
export function workForShortcut(engine, key) {
  const hook = engine.mods
    .flatMap((mod) => mod.hooks)
    .find((each) => each.offer?.key === key && !remember(each.mod, newWithdrawn).has(each))
  if (!hook) return undefined
  return async (task) => {
    const frame = frameWithoutEvent(hook, task, 'ui.key')
    Object.assign(frame.vars.e, { command: hook.offer?.name, args: '' })
    const text = (await react(frame, hook.do))?.reason
    if (text) task.notify('print', { text })
  }
}
