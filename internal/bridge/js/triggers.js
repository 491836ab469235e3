/** @import { Clue, Fields, Trigger } from './types.js' */

// Past this, looking for many clues would take longer than the engine does.
const LONGEST_SEARCHED = 1 << 20

// Go and JavaScript disagree on the small form of these letters.
const ODD_LETTERS = /[\u0130\u017f\u212a]/
// The ways in which a shell line can hold a word that is not written in it.
const HIDES_WORDS = /[\\{\0\ue000]|\$null/
const ABSOLUTE = /^([\\/](?![\\/])|[A-Za-z]:[\\/])/

/** What the engine has said of the events that its hooks can match. Doubt always goes to the engine. */
export class Triggers {
  /** @type {Map<string, (Trigger & { isTool: RegExp })[]>} */
  #byEvent = new Map()

  /** @param {Trigger[]} triggers */
  constructor(triggers) {
    for (const trigger of triggers) {
      const others = this.#byEvent.get(trigger.event) ?? []
      this.#byEvent.set(trigger.event, [...others, { ...trigger, isTool: new RegExp(trigger.tools ?? '', 'isu') }])
    }
  }

  get hasGuards() {
    return [...this.#byEvent.values()].flat().some((trigger) => trigger.guards)
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  mayMatch(event, e) {
    return this.#forTool(event, e).some((trigger) => holds(trigger.clues, searcher(event, e)))
  }

  /**
   * Whether a guard may match, which refuses what it cannot check.
   *
   * @param {string} event
   * @param {Fields} e
   * @param {'guards' | 'guardsResult'} what
   */
  isGuarded(event, e, what) {
    const triggers = this.#forTool(event, e)
    // A hook that gets the whole event may be one that rewrites it into what a guard refuses.
    const mayChange = triggers.some((trigger) => !trigger.fields && holds(trigger.clues, searcher(event, e)))
    return triggers.some((trigger) => trigger[what] && (mayChange || holds(trigger.clues, searcher(event, e))))
  }

  /**
   * Leaves out of an event what no hook reads.
   *
   * @param {string} event
   * @param {Fields} e
   */
  fieldsRead(event, e) {
    const names = this.#namesRead(event, e, 'fields')
    if (!names) return e
    // There a tool's arguments stand one level down.
    return event === 'tool.check' ? { ...pick(e, names), input: pick(Object(e.input), names) } : pick(e, names)
  }

  /**
   * @param {string} event
   * @param {Fields} e
   * @param {Fields} result
   */
  resultRead(event, e, result) {
    const names = this.#namesRead(event, e, 'result')
    return names ? pick(result, names) : result
  }

  /**
   * @param {string} event
   * @param {Fields} e
   * @param {'fields' | 'result'} part
   * @returns {string[] | undefined} Undefined stands for all.
   */
  #namesRead(event, e, part) {
    const lists = this.#forTool(event, e).map((trigger) => trigger[part])
    return lists.length === 0 || lists.includes(undefined) ? undefined : /** @type {string[]} */ (lists.flat())
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  #forTool(event, e) {
    const tool = typeof e.tool === 'string' ? e.tool : ''
    return this.#byEvent.get(event)?.filter((trigger) => trigger.isTool.test(tool)) ?? []
  }
}

/**
 * @param {Fields} fields
 * @param {string[]} names
 */
function pick(fields, names) {
  /** @type {Fields} */
  const picked = Object.create(null)
  for (const name of names) if (Object.hasOwn(fields, name)) picked[name] = fields[name]
  return picked
}

/**
 * This runs for every tool call, without a JIT, and so has plain loops.
 *
 * @param {Clue[] | undefined} clues
 * @param {(clue: Clue) => string | undefined} textFor
 * @returns {boolean}
 */
function holds(clues, textFor) {
  if (!clues) return true
  let field, reading, text
  for (let i = 0; i < clues.length; i++) {
    const clue = /** @type {Clue} */ (clues[i])
    if (clue.field !== field || clue.as !== reading) [field, reading, text] = [clue.field, clue.as, textFor(clue)]
    if (text === undefined) return true
    for (let j = 0; j < clue.anyOf.length; j++) {
      if (!text.includes(/** @type {string} */ (clue.anyOf[j]))) continue
      if (holds(clue.then, textFor)) return true
      break
    }
  }
  return false
}

/**
 * @param {string} event
 * @param {Fields} e
 * @returns {(clue: Clue) => string | undefined} The text in which to look for a clue, or undefined when it may be hidden.
 */
function searcher(event, e) {
  /** @type {Map<string, string | undefined>} */
  const known = new Map()
  return ({ field, as }) => {
    const key = as + field
    if (!known.has(key)) {
      const texts = [e[field], event === 'tool.check' ? Object(e.input)[field] : undefined].map((value) => searchable(value, as))
      known.set(key, texts.includes(undefined) ? undefined : texts.join(' '))
    }
    return known.get(key)
  }
}

/**
 * @param {unknown} value
 * @param {Clue['as']} reading
 */
function searchable(value, reading) {
  if (value === undefined || value === null || value === '') return ''
  if (typeof value !== 'string' || value.length > LONGEST_SEARCHED || ODD_LETTERS.test(value)) return undefined
  const text = value.toLowerCase()
  switch (reading) {
    case 'text':
      return text
    case 'path':
      return ABSOLUTE.test(value) ? text : undefined
    case 'line':
      if (HIDES_WORDS.test(text) || (text.includes('$') && text.includes('='))) return undefined
      // The commonest redirect touches no file.
      return text.replace(/2>&1(?= |$)/g, '2&1').replace(/["'$]/g, '')
  }
}
