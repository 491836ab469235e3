/** @import { Clue, Fields, Trigger } from './types.js' */

// Past this, looking for many clues would take longer than the engine does.
const LONGEST_SEARCHED = 1 << 20
// A longer line may be past one of the engine's limits, which is a fault.
const LONGEST_LINE = 16_000
// Go and JavaScript disagree on the small form of these letters.
const ODD_LETTERS = /[\u0130\u017f\u212a]/
// The ways in which a shell line can hold a word that is not written in it.
const HIDES_WORDS = /[\\{\0\ue000]|\$null/
const MOST_TOOLS_KEPT = 1000

/** What the engine has said of the events that its hooks can match. */
export class Triggers {
  #all
  /** @type {Map<string, Outline>} */
  #outlines = new Map()

  /** @param {Trigger[]} all */
  constructor(all) {
    this.#all = all
  }

  get hasGuards() {
    return this.#all.some((trigger) => trigger.guards)
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  of(event, e) {
    const tool = typeof e.tool === 'string' ? e.tool : ''
    const key = `${event} ${tool}`
    let outline = this.#outlines.get(key)
    if (!outline) {
      const fits = (/** @type {Trigger} */ t) => t.event === event && new RegExp(t.tools ?? '', 'isu').test(tool)
      outline = new Outline(event, this.#all.filter(fits))
      if (this.#outlines.size < MOST_TOOLS_KEPT) this.#outlines.set(key, outline)
    }
    return outline
  }
}

/** The triggers for one event and tool. Doubt always goes to the engine. */
class Outline {
  /** There a tool's arguments stand one level down. */
  #isCheck
  #triggers
  #fields
  #result

  /**
   * @param {string} event
   * @param {Trigger[]} triggers
   */
  constructor(event, triggers) {
    this.#isCheck = event === 'tool.check'
    this.#triggers = triggers
    this.#fields = union(triggers.map((trigger) => trigger.fields))
    this.#result = union(triggers.map((trigger) => trigger.result))
  }

  /** @param {Fields} e */
  mayMatch(e) {
    const textFor = searcher(e, this.#isCheck)
    return this.#triggers.some((trigger) => holds(trigger.clues, textFor))
  }

  /**
   * Whether a guard may match, which refuses what it cannot check.
   *
   * @param {Fields} e
   * @param {'guards' | 'guardsResult'} what
   */
  isGuarded(e, what) {
    const textFor = searcher(e, this.#isCheck)
    const matching = this.#triggers.filter((trigger) => holds(trigger.clues, textFor))
    // A hook that gets the whole event may have rewritten it into what a guard is for.
    return (matching.some((trigger) => !trigger.fields) ? this.#triggers : matching).some((trigger) => trigger[what])
  }

  /** @param {Fields} e */
  fieldsRead(e) {
    if (!this.#fields) return e
    return this.#isCheck ? { ...pick(e, this.#fields), input: pick(Object(e.input), this.#fields) } : pick(e, this.#fields)
  }

  /** @param {Fields} result */
  resultRead(result) {
    return this.#result ? pick(result, this.#result) : result
  }
}

/** @param {(string[] | undefined)[]} lists Of fields, where undefined stands for all. */
function union(lists) {
  return lists.length === 0 || lists.includes(undefined) ? undefined : [...new Set(/** @type {string[]} */ (lists.flat()))]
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
 * @param {Fields} e
 * @param {boolean} hasInput
 * @returns {(clue: Clue) => string | undefined} The text in which to look for a clue, or undefined when it may be hidden.
 */
function searcher(e, hasInput) {
  /** @type {Map<string, string | undefined>} */
  const known = new Map()
  return ({ field, as }) => {
    const key = as + field
    if (!known.has(key)) {
      const own = searchable(e[field], as)
      const argument = hasInput ? searchable(Object(e.input)[field], as) : ''
      known.set(key, own === undefined || argument === undefined ? undefined : own + argument)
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
    case 'line':
      if (text.length > LONGEST_LINE || HIDES_WORDS.test(text) || (text.includes('$') && text.includes('='))) return undefined
      return text.replace(/["'$]/g, '')
  }
}
