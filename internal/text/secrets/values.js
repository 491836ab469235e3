import {
  BARE_LINE,
  EXAMPLE_KEY,
  HARMLESS_VALUE,
  KEY_NAME,
  NOT_IN_NAME,
  OPEN_NAME,
  PASSWORD_NAME,
  PLAIN_PASSWORD,
  PLAIN_WORD,
  PRINTED_VARIABLE,
  SAME_CASE,
  SETTING,
  VALUE_COMMENT,
  WORD_OF_ADDRESS,
} from '../../../interp/internal/js/tables.js'
import { byteLength } from '../../../interp/internal/js/lib/strings.js'
import { findSecrets } from './secrets.js'

/** @typedef {Map<string, string>} Values Secrets of no known form, each with the name that it was found under. */

/** @type {(value: string) => boolean} */
const isRandom = (value) =>
  value.length >= 20 &&
  value.search(BARE_LINE) >= 0 &&
  /\d/.test(value) &&
  10 * (value.match(SAME_CASE)?.length ?? 0) >= 3 * value.length &&
  !HARMLESS_VALUE.test(value)

/** @type {(name: string, value: string) => boolean} */
const isNamedSecret = (name, value) =>
  (PASSWORD_NAME.test(name) || (KEY_NAME.test(name) && !PLAIN_WORD.test(value))) &&
  byteLength(value) >= 6 &&
  !OPEN_NAME.test(name) &&
  !HARMLESS_VALUE.test(value)

/**
 * It also takes the value as JSON writes it.
 * @type {(values: Values, name: string, value: string) => void}
 */
function addValue(values, name, value) {
  for (const spelling of [value, JSON.stringify(value).slice(1, -1)])
    if (!values.has(spelling) && !EXAMPLE_KEY.test(value)) values.set(spelling, name)
}

/**
 * Takes the value of one that is named like a secret.
 * @type {(values: Values, name: string, value: string) => void}
 */
export function learnVariable(values, name, value) {
  if (isNamedSecret(name, value)) addValue(values, name, value)
}

/**
 * Takes those of the variables that a text lists.
 * @type {(values: Values, text: string) => void}
 */
export function learnPrinted(values, text) {
  for (const [, name = '', value = ''] of text.includes('=') ? text.matchAll(PRINTED_VARIABLE) : [])
    learnVariable(values, name, value)
}

/**
 * Takes the secrets in a file. name is for those that have none of their own.
 * @type {(values: Values, name: string, text: string) => void}
 */
export function learnFile(values, name, text) {
  // Without its zeros, UTF-16 reads as plain text.
  text = text
    .replaceAll('\0', '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\uFEFF\uFFFD]/g, '')
  for (const [, own = '', written = ''] of text.matchAll(SETTING)) learnSetting(values, own, written)
  for (const [, first, second = ''] of text.matchAll(PLAIN_PASSWORD)) learnVariable(values, 'password', first ?? second)
  for (const [, word = ''] of text.matchAll(BARE_LINE))
    if (isRandom(word) && !/=[^=]/.test(word)) addValue(values, name.replace(NOT_IN_NAME, '_'), word)
  for (const { kind, from, to } of findSecrets(text)) if (kind === 'password') learnVariable(values, kind, text.slice(from, to))
}

/** @type {(values: Values, name: string, written: string) => void} */
function learnSetting(values, name, written) {
  const value = /^["']/.test(written) ? written.slice(1, -1) : written.replace(VALUE_COMMENT, '')
  if (isNamedSecret(name, value) || (isRandom(value) && !OPEN_NAME.test(name))) {
    addValue(values, name, value)
    if (written[0] === '"') addValue(values, name, value.replace(/\\(["\\])/g, '$1'))
  } else if (value.includes('://')) {
    for (const word of value.match(WORD_OF_ADDRESS) ?? []) if (isRandom(word) && !word.includes('.')) addValue(values, name, word)
  }
}
