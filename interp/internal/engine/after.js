import { format, isGroup, isNil } from '../../lang/value.js'
import { answers } from './chain.js'
import { recover } from './fault.js'
import { toolOf } from './fields.js'
import { frameOn, runSteps } from './frame.js'

export const EXIT_CODE_LINE = /^Exit code \d+\n?/

/**
 * Runs the chain beneath, and then the hook's after steps.
 * @type {NonNullable<HookPlan['around']>}
 */
export async function aroundNext(frame, next) {
  const { hook, run } = frame
  run.waiting.push(frame)
  run.mayWithhold ||= hook.mayWithhold?.includes(run.event.name)
  const toldAbove = run.changes.context?.length ?? 0
  const outcome = await next()
  if (run.task.isCancelled) {
    // The after steps may undo what do began, although nobody waits for them any more.
    const interrupted = { ...outcome, beneath: { error: 'interrupted' }, verdict: { decision: 'pass' } }
    run.engine.go((task) => runAfter(frameOn(frame, task), interrupted, false))
    return outcome
  }
  const toldBeneath = run.changes.context?.length ?? 0
  const verdict = await runAfter(frame, outcome, hook.guardsResult?.includes(run.event.name))
  // What the hooks beneath told may quote the result that is now withheld.
  if (verdict?.decision === 'deny') run.changes.context?.splice(toldAbove, toldBeneath - toldAbove)
  if (run.changes.context?.length === 0) delete run.changes.context
  return verdict && answers(verdict) ? { ...outcome, verdict } : outcome
}

/** @type {(frame: Frame, outcome: Outcome, guards?: boolean) => Promise<Verdict | undefined>} */
async function runAfter(frame, outcome, guards) {
  const { hook, run, vars } = frame
  frame.outcome = outcome
  vars.result = resultFields(run, outcome)
  vars.trace = (outcome.beneath.trace ?? []).map(({ plugin, outcome: end, reason = '', ms }) => {
    const faulted = end !== 'returned' && end !== 'passed' && !reason.startsWith('bypassed')
    return { plugin, event: run.event.name, outcome: end, reason, ms, faulted }
  })
  try {
    await hook.workOut?.(frame)
    return await (hook.afterSteps?.(frame) ?? runSteps(frame, hook.after))
  } catch (error) {
    return recover(frame, error, guards)
  }
}

/**
 * Builds result. An inner hook's refusal reads just as it would coming from another plugin.
 * @type {(run: Run, outcome: Outcome) => Fields}
 */
export function resultFields(run, outcome) {
  const { name, refusalField = '' } = run.event
  const { error = '', ran: hasRun, ranMs: durationMs = 0 } = outcome.beneath
  const verdict = run.weigh?.(run, outcome) ?? outcome.verdict
  const { decision, reason = '' } = verdict
  let raw = outcome.beneath.result ?? {}
  if (name === 'tool.check' && decision !== 'pass') raw = { decision, reason }
  else if (name === 'tool.call' && decision === 'reply') raw = { text: reason, result: { stdout: reason } }
  else if (answers(verdict)) raw = { [refusalField]: reason }
  /** @type {Fields} */
  const fields = { ...raw, raw, error }
  if (name !== 'tool.call') return fields

  const { stdout = null, stderr = null, file, content = null } = groupIn(raw.result)
  const failed = raw.isError === true || error !== ''
  const ran = isNil(raw.deny) && (hasRun || !failed)
  if (isGroup(file) || toolOf(run.input) === 'Grep') fields.content = isGroup(file) ? (file.content ?? null) : content
  // Of a failed command, the host keeps only what Claude reads.
  fields.stdout = failed ? format(raw.text).replace(EXIT_CODE_LINE, '') : stdout
  return { ...fields, stderr, ran, ok: ran && !failed, durationMs }
}

/** @type {(value: Value) => Fields} */
export const groupIn = (value) => (isGroup(value) ? value : {})
