import { isGroup, isNil, kindOf, sortedKeys } from '../../lang/value.js'
import { limits, messages } from '../js/tables.js'
import { Fault } from './fault.js'

/**
 * Makes a loop over a list or group, with one name or two. Of a group, one name gets the keys.
 * @type {(names: string[], formula: Formula) => Loop}
 */
export const forEach = (names, formula) => async (frame, line, round) => {
  const { vars } = frame
  const fail = (/** @type {string} */ why) => Promise.reject(new Fault(line, 'expression', new Error(why)))
  const over = await formula(vars)
  if (!Array.isArray(over) && !isGroup(over)) return isNil(over) ? undefined : fail(messages.ForNeedsList(kindOf(over)))
  const outer = names.map((name) => vars[name])
  const began = vars.$spent ?? 0
  const bind = (/** @type {Value[]} */ values) => names.forEach((name, i) => (vars[name] = values[i]))
  try {
    for (const key of Array.isArray(over) ? over.keys() : sortedKeys(over)) {
      if ((vars.$spent ?? 0) - began > limits.MaxLoopSeconds * limits.StepBudget)
        return fail(messages.LoopTooSlow(limits.MaxLoopSeconds))
      if (++frame.rounds > limits.MaxLoopRounds) return fail(messages.TooManyRounds(limits.MaxLoopRounds))
      bind(names.length > 1 || isGroup(over) ? [key, over[key]] : [over[key]])
      if (!(await round())) return
    }
  } finally {
    bind(outer)
  }
}
