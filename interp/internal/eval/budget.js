import { isGroup } from '../../lang/value.js'

/** It is about a second's worth. */
export const STEP_BUDGET = 4_000_000
export const MOST_VALUES = 1_000_000
const BYTES_PER_STEP = 32

/** What is left to the expression that runs. */
export const budget = { steps: STEP_BUDGET, values: MOST_VALUES }

export function renewBudget() {
  budget.steps = STEP_BUDGET
  budget.values = MOST_VALUES
}

/** @type {(steps: number) => void} */
export function spend(steps) {
  budget.steps -= Math.floor(steps)
  if (budget.steps < 0) throw new Error("this expression is past the limit of about a second's work")
}

/** @type {(values: number) => number} */
export function grow(values) {
  budget.values -= values
  if (budget.values <= 0) throw new Error('this expression is past the limit of a million values')
  return values
}

/** @type {(value: Value) => Value} */
export function charge(value) {
  spend(
    1 +
      (typeof value === 'string'
        ? value.length / BYTES_PER_STEP
        : Array.isArray(value)
          ? value.length / 4
          : isGroup(value)
            ? Object.keys(value).length / 4
            : 0),
  )
  return value
}

/**
 * Charges for all inside a value too, as a list can hold one part many times over.
 * @type {(value: Value) => Value}
 */
export function weigh(value) {
  if (typeof value !== 'object') return charge(value)
  let size = 0
  const most = budget.steps * BYTES_PER_STEP
  const measure = (/** @type {Value} */ part) => {
    size += BYTES_PER_STEP / 4 + (typeof part === 'string' ? part.length : 0)
    if (size <= most && (Array.isArray(part) || isGroup(part))) Object.values(part).forEach(measure)
  }
  measure(value)
  spend(1 + size / BYTES_PER_STEP)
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
