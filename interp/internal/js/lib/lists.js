// The functions of expr on lists and groups.

import { format, isGroup, isInt, kindOf } from '../../../lang/value.js'
import { grow } from '../../eval/budget.js'
import { messages } from '../tables.js'
import { compare, equal } from './operators.js'

/** @type {(list: Value[]) => Value} */
export const first = (list) => list[0] ?? null

/** @type {(list: Value[]) => Value} */
export const last = (list) => list.at(-1) ?? null

/** @type {(list: Value[], n: Value) => Value[]} */
export function take(list, n) {
  if (!isInt(n) || n < 0) throw new Error('take needs a whole number from 0 up')
  return list.slice(0, Number(n))
}

/** @type {(list: Value[]) => Value[]} */
function grown(list) {
  grow(list.length)
  return list
}

/** @type {(list: Value[]) => Value[]} */
export const reverse = (list) => grown(list.toReversed())

/** @type {(list: Value[]) => Value[]} */
export const flatten = (list) => grown(list.flat(Infinity))

/** @type {(...lists: Value[]) => Value[]} */
export function concat(...lists) {
  for (const list of lists) if (!Array.isArray(list)) throw new Error(`cannot concat ${kindOf(list)}`)
  return grown(lists.flat())
}

/** @type {(list: Value[]) => Value[]} */
export function uniq(list) {
  const texts = new Set()
  /** @type {Value[]} */
  const others = []
  return list.filter((item) =>
    typeof item === 'string'
      ? !texts.has(item) && texts.add(item)
      : !others.some((other) => equal(item, other)) && others.push(item),
  )
}

/**
 * Sorts [key, item] pairs, and returns the items.
 * @type {(keyed: [Value, Value][], order?: Value) => Value[]}
 */
export function sortByKeys(keyed, order = 'asc') {
  if (order !== 'asc' && order !== 'desc') throw new Error(messages.WrongOrder)
  const sign = order === 'asc' ? 1 : -1
  // NaN goes first.
  const sorted = keyed.toSorted(([a], [b]) => sign * (compare(a, b) || Number(Number.isNaN(b)) - Number(Number.isNaN(a))))
  return sorted.map(([, item]) => item)
}

/** @type {(list: Value[], order?: Value) => Value[]} */
export const sort = (list, order) =>
  sortByKeys(
    list.map((item) => [item, item]),
    order,
  )

/** @type {(pairs: Value[]) => Fields} */
export function fromPairs(pairs) {
  if (!pairs.every((pair) => Array.isArray(pair) && pair.length === 2)) throw new Error(messages.NeedsPairs)
  return Object.fromEntries(pairs.map(([key, value]) => [format(key), value ?? null]))
}

/** @type {(...groups: Value[]) => Fields} */
export function merge(...groups) {
  for (const group of groups) if (!isGroup(group)) throw new Error(`cannot merge ${kindOf(group)}`)
  return groups.reduce((merged, group) => ({ ...merged, ...group }))
}
