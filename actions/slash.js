import { mask, remember } from '../interp/internal/engine/mod.js'
import { failing } from '../interp/internal/engine/run.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'
import { limits, messages } from '../interp/internal/js/tables.js'

/** @type {() => { waiting: Set<string>, times: number[] }} */
const newSlashes = () => ({ waiting: new Set(), times: [] })

/** @type {Action} */
export function slashAction(given, { hook: { mod } }, { fault }) {
  const [, command, rest = ''] = /^\s*\/?([\w:.-]+)(.*)$/s.exec(mask(mod, given.command)) ?? []
  const args = trimSpace(rest)
  const line = `${command} ${args}`
  const slashes = remember(mod, newSlashes)
  if (slashes.waiting.has(line)) return
  slashes.times = slashes.times.filter((time) => Date.now() - time < 60_000)
  if (slashes.times.length >= limits.MaxSlashesAMinute)
    throw new Error(messages.TooManySlashes(command, limits.MaxSlashesAMinute))
  slashes.waiting.add(line)
  slashes.times.push(Date.now())
  mod.engine.go((task) =>
    task
      .call('idle')
      .finally(() => slashes.waiting.delete(line))
      .then(() => task.call('slash', { command, args }))
      .catch(failing((why) => messages.SlashFailed(command, why)))
      .catch((error) => fault(task, error)),
  )
}
