import { isNil, kindOf } from '../../lang/value.js'
import { Fault } from '../engine/fault.js'
import { limits, messages } from '../js/tables.js'
import { budget, renewBudget, spend } from './budget.js'

/**
 * Gives a failure inside some work its line, unless it has one.
 * @type {(line: number, work: () => Value) => Value}
 */
export function onLine(line, work) {
  const blame = (/** @type {unknown} */ error) => {
    throw error instanceof Fault ? error : new Fault(line, 'expression', error)
  }
  try {
    const value = work()
    return value instanceof Promise ? value.catch(blame) : value
  } catch (error) {
    return blame(error)
  }
}

/**
 * Works out an expression, with a budget of its own.
 * @type {(v: Vars, line: number, work: () => Value) => Value}
 */
export function evaluate(v, line, work) {
  const noteSpent = () => void (v.$spent = (v.$spent ?? 0) + limits.StepBudget - budget.steps)
  renewBudget()
  v.$answers = undefined
  const value = onLine(line, work)
  return value instanceof Promise ? value.finally(noteSpent) : (noteSpent() ?? value)
}

/**
 * Works out a condition. Nil counts as false.
 * @type {(v: Vars, line: number, work: () => Value) => Soon<boolean>}
 */
export function holds(v, line, work) {
  const judge = (/** @type {Value} */ value) => {
    if (typeof value === 'boolean' || isNil(value)) return value === true
    throw new Fault(line, 'expression', new Error(messages.ConditionNotSwitch(kindOf(value))))
  }
  const value = evaluate(v, line, work)
  return value instanceof Promise ? value.then(judge) : judge(value)
}

/** Lets that double each other must end too. Each may make as many values as any expression. */
export function payForLet() {
  spend(50)
  budget.values = limits.MaxValues
}
