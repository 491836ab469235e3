import { messages } from '../js/tables.js'
import { recover } from './fault.js'
import { conditionsHold, newFrame, runSteps } from './frame.js'
import { concerns, hooksFor, mayConcern } from './route.js'

/** @type {Verdict} */
export const PASS = { decision: 'pass' }

/** @type {(verdict: Verdict) => boolean} */
export const answers = ({ decision }) => decision === 'deny' || decision === 'reply'

/**
 * Runs an event through the mods from one on, and then through the host.
 * @type {(run: Run, at?: number) => Promise<Outcome>}
 */
export async function runChain(run, at = 0) {
  const mod = run.engine.mods[at]
  const { name } = run.event
  const began = Date.now()
  if (!mod) return askHost(run)
  if (!mod.events.has(name)) return runChain(run, at + 1)
  if (mod.calls) mod.calls[name] = (mod.calls[name] ?? 0) + 1
  const { verdict, beneath, millis: inside } = await runHooks(run, hooksFor(mod, run), () => runChain(run, at + 1))
  // To those further out, the mod looks like a plugin.
  const millis = Date.now() - began
  const link = { plugin: mod.name, outcome: run.failed.get(mod) ?? 'returned', ms: millis - inside }
  return { verdict, beneath: { ...beneath, trace: [link, ...(beneath.trace ?? [])] }, millis }
}

/** @type {(run: Run) => Promise<Outcome>} */
async function askHost(run) {
  const { mods } = run.engine
  const began = Date.now()
  mods.forEach((mod) => mod.features.forEach((feature) => feature.beforeHost?.(mod, run)))
  if (run.question) run.task.notify('log', run.question)
  run.wentBeneath = true
  // Unless something waits for the result, the host is left to run the chain beneath by itself.
  if (run.waiting.length === 0 && !run.isExcepted && !run.undo && !(run.advice && run.event.name === 'tool.check'))
    return { verdict: PASS, beneath: {}, millis: 0 }
  const request = { buffer: run.mayWithhold, carry: run.advice, ...run.changes }
  const beneath = { ...(await run.task.call('next', request).catch((error) => ({ error: error.message }))) }
  if (beneath.result?.drop !== undefined) run.undo?.forEach((undo) => undo())
  for (const mod of mods) for (const { afterHost } of mod.features) if (afterHost) await afterHost(mod, run, beneath)
  return { verdict: PASS, beneath, millis: Date.now() - began }
}

/** @type {(run: Run, hooks: Hook[], next: () => Promise<Outcome>) => Promise<Outcome>} */
async function runHooks(run, hooks, next) {
  for (let at = 0, hook; (hook = hooks[at]); at++) {
    let frame, verdict
    try {
      const match = mayConcern(hook, run) && (await concerns(hook, run))
      if (!match || run.task.isCancelled) continue
      frame = newFrame(hook, run)
      frame.match = match
      await hook.workOut?.(frame)
      if (!(await (hook.beginWatch ?? hook.fires ?? conditionsHold)(frame))) continue
      if (run.engine.host.checksPrefilters && hook.isRuledOut?.(run, hook)) throw new Error(messages.WronglyRuledOut)
      verdict = await (hook.serve?.(frame) ?? runSteps(frame, hook.do))
    } catch (error) {
      verdict = await recover(frame ?? newFrame(hook, run), error, hook.guards?.includes(run.event.name))
      frame = undefined
    }
    if (verdict && answers(verdict)) return { verdict, beneath: {}, millis: 0 }
    if (!verdict && frame && hook.around) return hook.around(frame, () => runHooks(run, hooks.slice(at + 1), next))
  }
  return next()
}
