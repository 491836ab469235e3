import { isGroup, isNil, kindOf, sortedKeys } from '../../lang/value.js'
import { STEP_BUDGET } from '../eval/budget.js'
import { Fault } from './fault.js'

/** These bound the loops of one run of a hook, which no clock can stop. */
const MAX_ROUNDS = 100_000
const MAX_SECONDS = 2

/**
 * Makes a loop over a list or group, with one name or two. Of a group, one name gets the keys.
 * @type {(names: string[], formula: Formula) => Loop}
 */
export const forEach = (names, formula) => async (frame, line, round) => {
  const { vars } = frame
  const fail = (/** @type {string} */ why) => Promise.reject(new Fault(line, 'expression', new Error(why)))
  const over = await formula(vars)
  if (!Array.isArray(over) && !isGroup(over)) return isNil(over) ? undefined : fail(`for needs a list, but got ${kindOf(over)}`)
  const outer = names.map((name) => vars[name])
  const began = vars.$spent ?? 0
  const bind = (/** @type {Value[]} */ values) => names.forEach((name, i) => (vars[name] = values[i]))
  try {
    for (const key of Array.isArray(over) ? over.keys() : sortedKeys(over)) {
      if ((vars.$spent ?? 0) - began > MAX_SECONDS * STEP_BUDGET)
        return fail(`this loop is past the limit of about ${MAX_SECONDS} seconds' work`)
      if (++frame.rounds > MAX_ROUNDS)
        return fail(`its loops are past the limit of ${MAX_ROUNDS} rounds, in which storing a long list counts for many`)
      bind(names.length > 1 || isGroup(over) ? [key, over[key]] : [over[key]])
      if (!(await round())) return
    }
  } finally {
    bind(outer)
  }
}
