import { messages } from '../js/tables.js'
import { isFirstTrouble, mask, showTrouble } from './mod.js'
import { recordRow } from './record.js'

/** A failure at a line of a manifest. Its kind is the action that failed, or "expression". */
export class Fault extends Error {
  /** @param {number} line @param {string} kind @param {unknown} error */
  constructor(line, kind, error) {
    super(Object(error).message)
    this.line = line
    this.kind = kind
  }
}

/**
 * Reports a fault, and gives the refusal that it causes in a guard.
 * @type {(frame: Frame, error: unknown, guards?: boolean) => Promise<Verdict | undefined>}
 */
export async function recover(frame, error, guards) {
  if (frame.task.isCancelled) return
  if (guards && frame.run.event.isStopping) guards = frame.hook.maySendBack?.(frame) ?? true
  const verdict = { decision: 'deny', reason: await report(frame, frame.task, error, guards && !frame.hook.warns) }
  if (guards) return frame.hook.decide?.(frame, verdict, { fault: true }) ?? verdict
}

/**
 * Records a fault and, the first time for its line, shows it. It gives what was or would have been shown.
 * @type {(frame: Frame, task: Task, error: unknown, isRefused?: boolean) => Promise<string>}
 */
export async function report({ hook, run, outcome: isAfter }, task, error, isRefused) {
  const { line, kind, message } = error instanceof Fault ? error : new Fault(hook.line, 'expression', error)
  const { mod } = hook
  const isHook = !hook.offer && !hook.isView
  const name = hook.id ?? (run.event.title ?? run.event.name).replace(/^a /, '')
  // The outcomes are the host's words for a hook that threw.
  const outcome = !isHook || isRefused ? 'caught' : isAfter ? 'kept' : 'skipped'
  if (task === run.task) run.failed.set(mod, outcome)
  const effect = isHook && isRefused ? messages.RefusesUnchecked : ''
  const text = mask(mod, messages.HookFailed(mod.name, mod.file, line, isHook ? 'hook ' + name : name, message, effect))
  if (isFirstTrouble(mod, line)) showTrouble(mod, task, text)
  // A view is drawn many times a second.
  else if (run.event.name === 'ui.render') return text
  // The cause stays out of the row: it may quote a prompt or a command.
  await recordRow(mod, task, 'fault', {
    plugin: mod.name,
    hookEvent: run.event.name,
    outcome,
    reasonKind: kind,
    hook: name,
    line,
  })
  return text
}
