import { mask } from '../interp/internal/engine/mod.js'
import { among, trimEnd, trimSpace } from '../interp/internal/js/lib/strings.js'

/** @type {(op: string) => Action} */
const showing =
  (op) =>
  (args, { hook, task }) => {
    const text = trimEnd(mask(hook.mod, args.text), among('\n'))
    if (trimSpace(text)) task.notify(op, { text })
  }

export const printAction = showing('print')
export const notifyAction = showing('notify')
export const fillAction = showing('fill')

/** @type {Action} */
export const fillReplaceAction = (args, frame, step) =>
  args.replace
    ? frame.task.notify('refill', { text: trimEnd(mask(frame.hook.mod, args.text), among('\n')) })
    : fillAction(args, frame, step)
