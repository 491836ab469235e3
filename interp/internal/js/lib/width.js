// How many columns a terminal gives a text, as the Go library uniseg counts.

import { WIDTHS } from '../tables.js'

/** @type {(char: string) => number} */
function widthOfChar(char) {
  let code = char.codePointAt(0) ?? 0
  // Each entry has the length of a run of characters, and in its last digit their width.
  for (const entry of WIDTHS) if ((code -= Math.floor(entry / 10)) < 0) return entry % 10
  return 1
}

/**
 * Yields the characters that a person sees, each with its width.
 * @type {(text: string) => Generator<[string, number]>}
 */
export function* graphemes(text) {
  if (/^[ -~]*$/.test(text)) {
    for (const char of text) yield [char, 1]
    return
  }
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const [head = '', ...rest] = segment
    const selector = rest.findLast((char) => char === '\ufe0e' || char === '\ufe0f')
    if (/\p{Extended_Pictographic}/u.test(head)) yield [segment, selector ? (selector === '\ufe0e' ? 1 : 2) : widthOfChar(head)]
    else if (/[\p{Regional_Indicator}\u1100-\u115f\ua960-\ua97c]/u.test(head)) yield [segment, widthOfChar(head)]
    else yield [segment, [head, ...rest].reduce((width, char) => width + widthOfChar(char), 0)]
  }
}
