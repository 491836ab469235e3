import { shellWord } from '../../../internal/text/prose/plain.js'
import { format } from '../../lang/value.js'
import { trimSpace } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'

/** @type {(text: string) => string} */
export function withinLimit(text) {
  if (text.length > limits.MaxTextBytes) throw new Error(messages.TextTooLong)
  return text
}

/** @type {(...pieces: Value[]) => string} */
export const fillIn = (...pieces) => pieces.reduce((text, piece) => withinLimit(text + format(piece)), '')

/**
 * Fills in a web address, whose pieces take turns at being written out and filled in.
 * A value at its start stays as it is, and any other is escaped, so that it cannot add to the address's structure.
 * @type {(...pieces: Value[]) => string}
 */
export function fillInAddress(...pieces) {
  let inQuery = false
  const texts = pieces.map(format).map((text, i) => {
    if (i % 2 === 0) inQuery ||= /[?#]/.test(text)
    if (i % 2 === 0 || (i === 1 && pieces[0] === '')) return text
    const escaped = encodeURIComponent(text.toWellFormed()).replace(
      /[!'()*]/g,
      (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
    )
    return inQuery ? escaped.replaceAll('%20', '+') : escaped.replace(/%(?:2[46BF]|3[AD])/g, decodeURIComponent)
  })
  return trimSpace(texts.join(''))
}

/**
 * Fills in a filter's item once for each way to choose among the lists.
 * @type {(...lists: Value[][]) => string[]}
 */
export function combinations(...lists) {
  let texts = ['']
  for (const choices of lists) {
    if (texts.length * choices.length > limits.MaxCombinations)
      throw new Error(messages.TooManyCombinations(limits.MaxCombinations))
    texts = texts.flatMap((text) => choices.map((choice) => text + format(choice)))
  }
  return texts
}

/** @type {(value: Value) => Value[]} */
export const choicesOf = (value) => (format(value) === '' ? [] : Array.isArray(value) ? value : [value])

/**
 * A command's words belong together.
 * @type {(value: Value) => Value[]}
 */
export const commandChoice = (value) =>
  choicesOf(format(value) && Array.isArray(value) ? value.map((word) => shellWord(format(word))).join(' ') : value)
