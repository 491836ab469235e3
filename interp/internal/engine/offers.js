import { splitAtSpaces, trimSpace } from '../js/lib/strings.js'
import { validate, withDefaults } from '../js/lib/schema.js'
import { matches } from '../eval/regex.js'
import { renewBudget } from '../eval/budget.js'
import { messages } from '../js/tables.js'
import { advise } from './advice.js'
import { Fault, recover } from './fault.js'
import { toolOf } from './fields.js'
import { frameWithoutEvent, runSteps } from './frame.js'
import { mask, remember } from './mod.js'
import { failing } from './run.js'

/**
 * The commands and tools whose when has failed.
 * @type {() => Set<Hook>}
 */
export const newWithdrawn = () => new Set()

/** @type {Feature} */
export const offersFeature = {
  load(mod) {
    for (const hook of mod.hooks) if (hook.offer) hook.serve = serveOffer
  },
  async follow(mod, { task, event }) {
    for (const hook of event.name === 'session.start' ? mod.hooks : []) {
      if (!hook.offer) continue
      const frame = frameWithoutEvent(hook, task, String(hook.on[0]))
      const withdrawn = remember(mod, newWithdrawn)
      if (await declareOffer(frame, hook.offer).catch((error) => recover(frame, error))) withdrawn.delete(hook)
      else withdrawn.add(hook)
    }
  },
}

/**
 * It spares the person a dialog for a tool that they have installed. Their rules still hold.
 * @type {Feature}
 */
export const ownToolsFeature = {
  beforeHost(mod, run) {
    if (run.event.name === 'tool.check' && Object.values(mod.tools ?? {}).includes(toolOf(run.input)))
      advise(run, 'allow', messages.OwnToolAllowed(mod.name))
  },
}

/** @type {(frame: Frame, offer: Offer) => Promise<boolean>} */
async function declareOffer({ hook, task, vars }, { name, when, description: formula, immediate, input, hint }) {
  if (when && !(await when(vars))) return false
  const description = trimSpace(mask(hook.mod, await formula(vars)))
  const op = input ? 'tool' : 'command'
  await task
    .call(
      op,
      input
        ? { name, description, inputSchema: input }
        : { name, description: splitAtSpaces(description).join(' '), immediate, argumentHint: await hint?.(vars) },
    )
    .catch(failing((why) => messages.OfferFailed(op, why)))
    .catch((error) => Promise.reject(new Fault(hook.line, op, error)))
  return true
}

/**
 * It holds for the events of a hook's own command or tool.
 * @type {Filter}
 */
export const offerFilter = {
  rulesOut({ input }, hook) {
    const { mod, offer } = hook
    const isCalled = offer?.input ? toolOf(input) === mod.tools?.[offer.name] : input.fields.command === offer?.name
    return !isCalled || remember(mod, newWithdrawn).has(hook)
  },
}

/**
 * Runs a command or tool, which always ends in an answer.
 * @type {(frame: Frame) => Promise<Verdict>}
 */
async function serveOffer(frame) {
  const { mod, offer } = frame.hook
  const { fields } = frame.input
  try {
    if (offer?.accept) fields.input = offer.accept(offer.input, fields.input)
  } catch (error) {
    return { decision: 'deny', reason: mask(mod, messages.InputMisfits(Object(error).message)) }
  }
  return (await runSteps(frame, frame.hook.do)) ?? { decision: 'reply', reason: offer?.input ? 'Done.' : '' }
}

/** @type {(schema: Value, given: Fields, test?: typeof matches) => Fields} */
export function acceptInput(schema, given, test) {
  const input = withDefaults(schema, given)
  validate({ root: schema, matches: test }, schema, input)
  return input
}

/**
 * Only a schema with a pattern needs regular expressions.
 * @type {(schema: Value, given: Fields) => Fields}
 */
export function acceptInputWithPatterns(schema, given) {
  renewBudget()
  return acceptInput(schema, given, matches)
}

/** @type {(v: Vars, text: string) => string | undefined} */
export const hintFrom = ({ $frame: { hook } }, text) => splitAtSpaces(mask(hook.mod, text)).join(' ') || undefined
