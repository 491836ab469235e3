import { isGroup } from '../../lang/value.js'
import { limits, messages } from '../js/tables.js'

/** What is left to the expression that runs. */
export const budget = { steps: limits.StepBudget, values: limits.MaxValues }

export function renewBudget() {
  budget.steps = limits.StepBudget
  budget.values = limits.MaxValues
}

/** @type {(steps: number) => void} */
export function spend(steps) {
  budget.steps -= Math.floor(steps)
  if (budget.steps < 0) throw new Error(messages.TooMuchWork)
}

/** @type {(values: number) => number} */
export function grow(values) {
  budget.values -= values
  if (budget.values <= 0) throw new Error(messages.TooManyValues)
  return values
}

/** @type {(value: Value) => Value} */
export function charge(value) {
  const items = Array.isArray(value) ? value.length : isGroup(value) ? Object.keys(value).length : 0
  spend(1 + (typeof value === 'string' ? value.length / limits.BytesPerStep : items / 4))
  return value
}

/**
 * Charges for all inside a value too, as a list can hold one part many times over.
 * @type {(value: Value) => Value}
 */
export function weigh(value) {
  if (typeof value !== 'object') return charge(value)
  let size = 0
  const most = budget.steps * limits.BytesPerStep
  const measure = (/** @type {Value} */ part) => {
    size += limits.BytesPerStep / 4 + (typeof part === 'string' ? part.length : 0)
    if (size <= most && (Array.isArray(part) || isGroup(part))) Object.values(part).forEach(measure)
  }
  measure(value)
  spend(1 + size / limits.BytesPerStep)
  return value
}

/**
 * Charges for comparing each item of a list with each other.
 * @type {(list: Value[]) => Value[]}
 */
export function pairs(list) {
  spend(list.length ** 2 / 32)
  return list
}
