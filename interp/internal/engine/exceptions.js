import { plainText } from '../../../internal/text/prose/plain.js'
import { clip } from '../../../internal/text/prose/prose.js'
import { asJSON, format } from '../../lang/value.js'
import { splitAtSpaces, trimSpace, withoutSuffix } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { signature } from './decisions.js'
import { toolArguments, toolOf } from './fields.js'
import { mask } from './mod.js'
import { foldersOf } from './run.js'

/** The ways in which the person, and nobody else, can type a command. */
const PERSONS_ORIGINS = ['composer', 'bridge', 'sdk']

/** @typedef {{ number: number, hook: Hook, call: string, summary: string, entry: Fields, isGranted?: boolean, spentOn?: Run }} Refusal */

/** @type {Feature} */
export const exceptionsFeature = {
  load({ engine }) {
    engine.exceptions ??= new Exceptions()
  },
}

/** They live only in memory, where no tool of Claude's can reach them. */
export class Exceptions {
  /** @type {Refusal[]} */
  refusals = []
  count = 0
  /** @type {Set<unknown>} The commands that the host has been given. */
  declared = new Set()
  /** @type {Map<Hook, Fields>} The latest decision of each rule that can be lifted for the session. */
  offered = new Map()
  /** @type {Set<Hook>} */
  lifted = new Set()

  /**
   * Gives a sentence that says how the person can let the event past the hook, or undefined when they have done so.
   * @param {Frame} frame @param {Fields} entry
   */
  async consider(frame, entry) {
    const { hook, task } = frame
    const name = hook.mod.exceptionCommand
    const call = entry.decision === 'deny' ? await fingerprint(frame) : ''
    if (call && this.refusals.some((refusal) => refusal.hook === hook && useException(refusal, frame, call))) return
    try {
      if (!this.declared.has(name)) await task.call('command', { name, description: messages.ExceptionCommand(entry.mod) })
    } catch {
      return ''
    }
    this.declared.add(name)
    this.offered.set(hook, { ...entry })
    // A question has its dialog for one call, and so needs no number.
    if (!call) return plainText(messages.LastingOffer(`/${name} ${entry.rule}`))
    let refusal = this.refusals.find((known) => known.hook === hook && known.call === call && !known.isGranted)
    if (!refusal) {
      const number = await task.call('number', { after: this.count }).catch(() => 0)
      refusal = {
        number: (this.count = Math.max(this.count + 1, number)),
        hook,
        call,
        summary: summaryOf(frame),
        entry: { ...entry },
      }
      this.refusals = [...this.refusals, refusal].slice(-limits.MaxRefusals)
    }
    entry.offer = `/${name} ${refusal.number}`
    // A refused prompt stays in the box, where the command would be added to it.
    return entry.event === 'prompt.submit' ? messages.PromptOffer(entry.offer) : messages.ExceptionOffer(entry.offer)
  }

  /**
   * Gives back those of an event that another rule has stopped, so that a call can get past two.
   * @param {Run} run @param {Outcome} outcome
   */
  settle(run, { beneath }) {
    if (run.wentBeneath && !beneath.intercepted) return
    for (const refusal of this.refusals) if (refusal.spentOn === run) refusal.spentOn = undefined
  }

  /**
   * Runs the command that makes an exception. It stands above all hooks, so that none can change what was typed.
   * @param {Run} run @returns {Outcome | undefined}
   */
  answer(run) {
    if (run.event.name === 'session.end') this.lifted.clear()
    if (run.event.name === 'command.run' && this.declared.has(run.input.fields.command))
      return { verdict: { decision: 'reply', reason: this.grant(run) }, beneath: {}, millis: 0 }
  }

  /** @param {Run} run */
  grant({ task, input }) {
    const { command, args, origin } = input.fields
    if (!PERSONS_ORIGINS.includes(origin?.kind)) return messages.OnlyThePerson
    const typed = splitAtSpaces(format(args)).join(' ')
    if (typed === 'off') {
      for (const hook of this.lifted) if (hook.mod.exceptionCommand === command) this.lifted.delete(hook)
      return messages.RulesHoldAgain
    }
    const answer = typed.endsWith(' session') && this.lift(task, command, withoutSuffix(typed, ' session'))
    if (answer) return answer
    const open = this.refusals.filter(({ hook, isGranted }) => hook.mod.exceptionCommand === command && !isGranted)
    const what = (/** @type {Refusal} */ { summary, entry }) => summary + signature(entry)
    const chosen = open.find(({ number }) => String(number) === typed)
    if (chosen) {
      chosen.isGranted = true
      task.notify('log', { ...chosen.entry, decision: 'exception' })
      return messages.ExceptionMade(what(chosen))
    }
    if (open.length === 0) return messages.NoRefusalWaits
    const lines = open.map((refusal) => `/${command} ${refusal.number} lets through ${what(refusal)}`)
    return messages.ChooseException(lines.join('\n'))
  }

  /**
   * Ends a rule's refusals and questions for the rest of the session. which is its name, or the number of one of its refusals.
   * @param {Task} task @param {string} command @param {string} which
   */
  lift(task, command, which) {
    for (const [hook, entry] of this.offered) {
      const hasNumber = this.refusals.some((refusal) => refusal.hook === hook && String(refusal.number) === which)
      if (hook.mod.exceptionCommand !== command || (entry.rule !== which && !hasNumber)) continue
      this.lifted.add(hook)
      task.notify('log', { ...entry, decision: 'exception', lasts: true })
      return messages.RuleLifted(entry.rule, `/${command}`)
    }
    return ''
  }
}

/**
 * It is the same only for the same call in the same folder, or the same prompt.
 * @type {(frame: Frame) => Promise<string>}
 */
async function fingerprint({ run, task, input }) {
  const { text, path, raw } = input.fields
  if (!run.event.isAboutTool) return asJSON([text, path])
  const args = toolArguments(run.event, raw)
  // Claude changes these from one try to the next, and they do not change what runs.
  if (input.shell) for (const name of ['description', 'timeout', 'run_in_background']) delete args[name]
  const { cwd } = await foldersOf(run, task).catch(() => ({ cwd: '' }))
  return asJSON([toolOf(input), args, cwd])
}

/**
 * Reports whether the person has let this call past its hook. That holds for the call's tool.check too.
 * @type {(refusal: Refusal, frame: Frame, call: string) => boolean}
 */
function useException(refusal, { run, input }, call) {
  const { spentOn } = refusal
  const id = input.fields.tool_use_id
  if (spentOn) {
    const isItsCheck = run.event.name === 'tool.check' && spentOn.event.name === 'tool.call'
    return spentOn === run || (isItsCheck && Boolean(id) && spentOn.input.fields.tool_use_id === id)
  }
  if (!refusal.isGranted || refusal.call !== call) return false
  refusal.spentOn = run
  return (run.isExcepted = true)
}

/**
 * It leaves out the text of a prompt, which may have been refused for what is in it.
 * @type {(frame: Frame) => string}
 */
function summaryOf({ hook, run, input }) {
  const { command, url, path } = input.fields
  const target = [command, url, path].find((value) => typeof value === 'string' && value) ?? ''
  const what = run.event.name === 'prompt.submit' ? 'the prompt' : trimSpace(`${toolOf(input)} ${target}`)
  return clip(mask(hook.mod, what).replaceAll('\n', ' '), 200)
}
