import { isOpen } from '../interp/internal/engine/panes.js'
import { openPane, paneNamed } from '../interp/internal/engine/screen.js'

/** @type {Action} */
export const openAction = ({ view }, frame) => openPane(frame, paneNamed(frame.hook.mod, view))

/** @type {AsyncAction} */
export const closeAction = async ({ view }, { hook, task }) =>
  void (await task.call('close', { id: paneNamed(hook.mod, view).pane }))

/** @type {AsyncAction} */
export const toggleAction = async (args, frame, step) =>
  ((await isOpen(frame.vars, args.view)) ? closeAction : openAction)(args, frame, step)
