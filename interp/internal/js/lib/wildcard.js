// Wildcards are matched here, since as regular expressions they could take for ever.

import { characters, cut } from './strings.js'

/** @typedef {string | RegExp | null} Token A character, a class of them, or null for any text. */

/** @type {Record<string, string>} */
export const POSIX_CLASSES = {
  alnum: 'A-Za-z\\d',
  alpha: 'A-Za-z',
  ascii: '\\0-\\x7f',
  blank: ' \\t',
  cntrl: '\\0-\\x1f\\x7f',
  digit: '\\d',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@[-`{-~',
  space: ' \\t-\\r',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '\\dA-Fa-f',
}

/** @type {(char: string) => string} */
export const inClass = (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`

/**
 * Reads * and ?, and with readClass also [a-z] and backslashes.
 * @type {(glob: string, readClass?: (rest: string) => [Token, number]) => Token[]}
 */
export function wildcardTokens(glob, readClass) {
  const tokens = []
  for (let at = 0; at < glob.length;) {
    const isEscaped = readClass && glob[at] === '\\' && ++at < glob.length
    const char = String.fromCodePoint(glob.codePointAt(at) ?? 92)
    at += char.length
    if (char === '[' && !isEscaped && readClass) {
      const [token, length] = readClass(glob.slice(at))
      tokens.push(token)
      at += length
    } else {
      tokens.push(isEscaped ? char : char === '*' ? null : char === '?' ? /./s : char)
    }
  }
  return tokens
}

/**
 * Reads a class as a shell does, from after its bracket. One that is never closed is only a bracket.
 * @type {(rest: string) => [Token, number]}
 */
export function shellClass(rest) {
  const [whole, not, body = ''] = /^([!^]?)((?:\[:\w*:\]|\\.|[^\\])(?:\[:\w*:\]|\\.|[^\\\]])*)\]/su.exec(rest) ?? []
  if (!whole || (!not && /^[!^]/.test(body))) return ['[', 0]
  const source = body.replace(/\[:(\w*):\]|(\\?.)(?:-(\\?.))?/gsu, (_, name, from, to) => {
    if (name !== undefined) return POSIX_CLASSES[name] ?? '\\p{}'
    return [from, to]
      .filter(Boolean)
      .map((char) => inClass(cut(char, '\\')[1] || char))
      .join('-')
  })
  return [new RegExp(`[${not ? '^' : ''}${source}]`, 'u'), whole.length]
}

/**
 * Matches items one by one. After a miss, only the latest null takes one more.
 * @type {<T, I>(tokens: (T | null)[], items: ArrayLike<I>, fits: (token: T, item: I) => boolean) => boolean}
 */
export function fitsSequence(tokens, items, fits) {
  let next = 0
  let star = -1
  let taken = 0
  for (let at = 0; at < items.length;) {
    const token = tokens[next]
    const item = items[at]
    if (token === null) {
      if (++next === tokens.length) return true
      star = next
      taken = at
    } else if (token !== undefined && item !== undefined && fits(token, item)) {
      next++
      at++
    } else if (star < 0) {
      return false
    } else {
      next = star
      at = ++taken
    }
  }
  return tokens.slice(next).every((token) => token === null)
}

/** @type {(tokens: Token[], text: string) => boolean} */
export const fitsWildcard = (tokens, text) =>
  fitsSequence(tokens, characters(text), (token, char) => (typeof token === 'string' ? token === char : token.test(char)))
