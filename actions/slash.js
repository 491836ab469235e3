import { mask, remember } from '../interp/internal/engine/mod.js'
import { failing } from '../interp/internal/engine/run.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'

/** A mod may run so many commands in a minute, which ends one that leads to itself. */
const MAX_SLASHES = 10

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
  if (slashes.times.length >= MAX_SLASHES)
    throw new Error(`/${command} would be past the limit of ${MAX_SLASHES} commands in a minute`)
  slashes.waiting.add(line)
  slashes.times.push(Date.now())
  mod.engine.go((task) =>
    task
      .call('idle')
      .finally(() => slashes.waiting.delete(line))
      .then(() => task.call('slash', { command, args }))
      .catch(failing(`/${command} did not run`))
      .catch((error) => fault(task, error)),
  )
}
