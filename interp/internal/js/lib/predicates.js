// The functions of expr that do something with each item. Each yields the item and its index, and gets back what came of them.

import { format, isNil } from '../../../lang/value.js'
import { grow, weigh } from '../../eval/budget.js'
import { plus, truth } from './operators.js'

/** @typedef {Generator<[Value, number, Value?], Value, Value>} Rounds */
/** @typedef {(item: Value, index: number, acc: Value) => Value} Body */

/** @type {(rounds: Rounds, body?: Body) => Value} */
export function each(rounds, body) {
  let round = rounds.next()
  while (!round.done) round = rounds.next(body ? weigh(body(round.value[0], round.value[1], round.value[2])) : round.value[0])
  return round.value
}

/** @type {(rounds: Rounds, body: Body) => Promise<Value>} */
export async function eachInTurn(rounds, body) {
  let round = rounds.next()
  while (!round.done) round = rounds.next(weigh(await body(round.value[0], round.value[1], round.value[2])))
  return round.value
}

/** @type {(list: Value[], wanted?: boolean) => Rounds} */
export function* findIndex(list, wanted = true) {
  for (let i = 0; i < list.length; i++) if (truth(yield [list[i], i]) === wanted) return i
  return null
}

/** @type {(list: Value[]) => Rounds} */
export function* findLastIndex(list) {
  for (let i = list.length - 1; i >= 0; i--) if (truth(yield [list[i], i])) return i
  return null
}

/** @type {(list: Value[]) => Rounds} */
export function* all(list) {
  return isNil(yield* findIndex(list, false))
}

/** @type {(list: Value[]) => Rounds} */
export function* none(list) {
  return isNil(yield* findIndex(list))
}

/** @type {(list: Value[]) => Rounds} */
export function* any(list) {
  return !isNil(yield* findIndex(list))
}

/** @type {(list: Value[]) => Rounds} */
export function* find(list) {
  return list[(yield* findIndex(list)) ?? -1] ?? null
}

/** @type {(list: Value[]) => Rounds} */
export function* findLast(list) {
  return list[(yield* findLastIndex(list)) ?? -1] ?? null
}

/** @type {(list: Value[]) => Rounds} */
export function* count(list) {
  let found = 0
  for (let i = 0; i < list.length; i++) if (truth(yield [list[i], i])) found++
  return found
}

/** @type {(list: Value[]) => Rounds} */
export function* one(list) {
  return (yield* count(list)) === 1
}

/** @type {(list: Value[]) => Rounds} */
export function* filter(list) {
  const kept = []
  for (let i = 0; i < list.length; i++) if (truth(yield [list[i], i])) kept.push(list[i])
  grow(kept.length)
  return kept
}

/** @type {(list: Value[]) => Rounds} */
export function* map(list) {
  const results = []
  for (let i = 0; i < list.length; i++) results.push(yield [list[i], i])
  grow(results.length)
  return results
}

/** @type {(list: Value[]) => Rounds} */
export function* sum(list) {
  let total = 0
  for (let i = 0; i < list.length; i++) total = plus(yield [list[i], i], total)
  return total
}

/** @type {(list: Value[], ...first: Value[]) => Rounds} */
export function* reduce(list, ...first) {
  if (list.length + first.length === 0) throw new Error('reduce of empty array with no initial value')
  let acc = first.length > 0 ? first[0] : list[0]
  for (let i = 1 - first.length; i < list.length; i++) acc = yield [list[i], i, acc]
  return acc
}

/**
 * Groups the items of [key, item] pairs.
 * @type {(keyed: [Value, Value][]) => Fields}
 */
export function groupByKeys(keyed) {
  const groups = new Map()
  for (const [key, item] of keyed) (groups.get(format(key)) ?? groups.set(format(key), []).get(format(key))).push(item)
  return Object.fromEntries(groups)
}
