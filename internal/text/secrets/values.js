import {
  BARE_LINE,
  EXAMPLE_KEY,
  FLAG_SETTING,
  HARMLESS_VALUE,
  INNER_SETTING,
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
  WORD_OF_VALUE,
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
  learnSettings(values, [...text.matchAll(SETTING)])
  for (const [, flag = '', value = ''] of text.matchAll(FLAG_SETTING)) learnVariable(values, flag, value)
  for (const [, first, second = ''] of text.matchAll(PLAIN_PASSWORD)) learnVariable(values, 'password', first ?? second)
  for (const [, word = ''] of text.matchAll(BARE_LINE))
    if (isRandom(word) && !/=[^=]/.test(word)) addValue(values, name.replace(NOT_IN_NAME, '_'), word)
  for (const { kind, from, to } of findSecrets(text)) if (kind === 'password') learnVariable(values, kind, text.slice(from, to))
}

/** @type {(quoted: string, otherwise: string) => string} */
function unescapedOr(quoted, otherwise) {
  try {
    return JSON.parse(quoted).toWellFormed()
  } catch {
    return otherwise
  }
}

/** @type {(values: Values, matches: string[][]) => void} */
function learnSettings(values, matches) {
  const settings = matches.map(([, name = '', written = '']) => ({
    name,
    written,
    value: /^["']/.test(written) ? written.slice(1, -1) : written.replace(VALUE_COMMENT, ''),
  }))
  // A word that is also the name of the database or the user stands all over a project, and masking it would hide nothing.
  const open = new Set(settings.flatMap(({ name, value }) => (PLAIN_WORD.test(value) && !PASSWORD_NAME.test(name) ? value : [])))
  settings.forEach(({ name, written, value }) => {
    if (open.has(value) || OPEN_NAME.test(name)) return
    if (isNamedSecret(name, value) || isRandom(value)) {
      addValue(values, name, value)
      if (written[0] === '"') addValue(values, name, unescapedOr(written, value))
    }
    learnParts(values, name, value)
  })
}

/**
 * Takes the secrets inside a value, such as a list, an address or "Bearer …".
 * @type {(values: Values, name: string, value: string) => void}
 */
function learnParts(values, name, value) {
  for (const [, inner = '', own = ''] of value.matchAll(INNER_SETTING)) learnVariable(values, inner, own)
  for (const word of value.match(WORD_OF_VALUE) ?? [])
    if (isRandom(word) && !word.includes('.') && !value.startsWith('arn:')) addValue(values, name, word)
}
