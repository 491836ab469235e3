import { expandBraces } from '../js/lib/braces.js'
import { byteLength, cut, splitAtSpaces } from '../js/lib/strings.js'
import { UNKNOWABLE } from './command.js'
import { ANYTHING, substitutionOf } from './output.js'

/** @type {(text: string) => string} */
export const unescaped = (text) => (text.includes('\\') ? text.replace(/\\\n|\\([^])/g, '$1') : text)

/** @type {(call: Syntax) => Syntax[]} */
export const wordNodes = (call) => call.children.filter((child) => child.kind === 'word')

/**
 * Gives the arguments that words come to, after braces and quote removal.
 * @type {(r: Reader, words: Syntax[]) => string[]}
 */
export function wordsOf(r, words) {
  return words.flatMap((word) => {
    const parts = word.children
    if (parts.some((part) => part.kind === 'bare' && part.text.includes('{')) && lengthOfSyntax(word) <= 1024)
      return bracedWords(r, parts)
    const text = textOfWord(r, word)
    // Only a variable or substitution outside quotes is split.
    return parts.length === 1 && (parts[0]?.kind === 'variable' || parts[0]?.kind === 'output') ? splitAtSpaces(text) : text
  })
}

/** @type {(node: Syntax) => number} */
const lengthOfSyntax = (node) => node.children.reduce((sum, child) => sum + lengthOfSyntax(child), node.text.length)

/** @type {(r: Reader, parts: Syntax[]) => string[]} */
function bracedWords(r, parts) {
  const words = []
  /** @type {(part: Syntax) => (string | Syntax)[]} */
  const split = (part) => (part.kind === 'bare' ? (part.text.match(/[{},]|\\[^]?|[^{},\\]+/g) ?? []) : [part])
  for (const pieces of expandBraces(parts.flatMap(split))) {
    r.budget -= 16
    if (words.length === 256 || r.budget < 0) {
      r.doesMore = true
      break
    }
    words.push(pieces.map((piece) => (typeof piece === 'string' ? unescaped(piece) : textOfPart(r, piece))).join(''))
  }
  return words
}

/** @type {(r: Reader, word: Syntax | undefined) => string} */
export const textOfWord = (r, word) => word?.children.reduce((text, part) => text + textOfPart(r, part), '') ?? ''

/** @type {(r: Reader, parts: Syntax[], escape: RegExp) => string} */
function quotedText(r, parts, escape) {
  return parts.map((part) => (part.kind === 'bare' ? part.text.replace(escape, '$1') : textOfPart(r, part))).join('')
}

/** @type {(r: Reader, body: Syntax) => string} */
export const heredocText = (r, body) => quotedText(r, body.children, /\\([$`\\])/g)

/** @type {(r: Reader, part: Syntax) => string} */
function textOfPart(r, part) {
  switch (part.kind) {
    case 'bare':
      return unescaped(part.text)
    case 'single':
      return part.text
    case 'escapes':
      return withoutEscapes(part.text)
    case 'double':
      return quotedText(r, part.children, /\\([$`\\"])/g)
    case 'output':
      return substitutionOf(r, part.children)
  }
  if (part.kind !== 'variable') return ANYTHING
  const value = r.variables.get(part.text)
  if (value === undefined || !part.isPlain || r.budget <= 0) return `${UNKNOWABLE}$${part.text}`
  // The guess is good enough to refuse by, but not to approve by.
  r.doesMore = true
  r.budget -= byteLength(value)
  return value
}

/**
 * Reads the text of $'…'.
 * @type {(text: string) => string}
 */
function withoutEscapes(text) {
  const escape = /\\(?:([abeEfnrtv\\'"?])|([0-7]{1,3})|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|U([\da-fA-F]{1,8}))|[^]/gu
  const bytes = [...text.matchAll(escape)].flatMap(([whole, letter, octal, hex, short, long]) => {
    if (octal || hex) return octal ? Math.min(parseInt(octal, 8), 255) : parseInt(String(hex), 16)
    const code = parseInt(short ?? long ?? '', 16)
    const char = letter
      ? ('\x07\b\x1b\x1b\f\n\r\t\v'['abeEfnrtv'.indexOf(letter)] ?? letter)
      : code >= 0
        ? String.fromCodePoint(code > 0x10ffff ? 0xfffd : code)
        : whole
    return [...new TextEncoder().encode(char)]
  })
  return cut(new TextDecoder().decode(Uint8Array.from(bytes)), '\0')[0]
}

/**
 * Reports whether a program's base name is written out, with no expansion or wildcard in it.
 * @type {(parts: Syntax[], isQuoted?: boolean, isPlain?: boolean) => boolean}
 */
export function hasPlainName(parts, isQuoted = false, isPlain = true) {
  parts.forEach(({ kind, text, children }) => {
    const base = text.slice(text.lastIndexOf('/') + 1)
    if (kind === 'bare') isPlain = (isPlain || base !== text) && (isQuoted || base === '[' || !/[*?[]/.test(base))
    else if (kind === 'single' || kind === 'escapes') isPlain ||= base !== text
    else isPlain = kind === 'double' && hasPlainName(children, true, isPlain)
  })
  return isPlain
}
