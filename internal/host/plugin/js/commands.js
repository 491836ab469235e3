// Claude Code keeps the text of a command that a hook answers, and Claude reads it with the next prompt.
// So a refused command is passed on without its text, and a second hook of this plugin answers it.
/** @import { Next } from './types.js' */
/** @import { Adapter } from './adapters.js' */

/** @type {Map<unknown, Fields>} The refusal of each command that is on its way to the second hook. */
const refusedCommands = new Map()

/** @type {(e: Fields, next: Next, refusal: Fields) => Promise<Fields>} */
export function refuseCommand(e, next, refusal) {
  refusedCommands.set(e.command, refusal)
  return next({ ...e, args: '' }).finally(() => refusedCommands.delete(e.command))
}

/** @type {Adapter} */
export const answerRefusedCommand = async (_, __, e, next) => refusedCommands.get(e.command) ?? next(e)
