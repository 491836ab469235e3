/* eslint-disable no-control-regex */
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]/g
const CONTROL = /[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/**
 * Removes everything that a terminal would obey instead of showing.
 * @type {(text: string) => string}
 */
export const plainText = (text) => text.toWellFormed().replace(ESCAPE_SEQUENCE, '').replace(CONTROL, '')

/** @type {(text: string) => string} */
export function shellWord(text) {
  text = plainText(text)
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
}
