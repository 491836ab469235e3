import { HIDES_WORDS, limits } from '../internal/js/tables.js'

/**
 * Prepares a line, once for all hooks. It gives false for one that can run a word which is not written in it.
 * @type {(line: string) => string | false}
 */
export function searchLine(line) {
  if (line.length > limits.MaxSearchedLength || HIDES_WORDS.test(line)) return false
  const text = line.toLowerCase().replace(/["']/g, '')
  return !HIDES_WORDS.test(text) && text
}

/**
 * Reports whether a line or a path in small letters lacks a word of every pattern. Each word has its spellings.
 * @type {(prefilter: string[][][], line: string | false) => boolean}
 */
export function prefilterRulesOut(prefilter, line) {
  if (line === false) return false
  // This runs for every hook on every call, without a JIT, and so has plain loops.
  for (let i = 0, words; (words = prefilter[i]); i++) {
    let found = 0
    for (let at = 0, spelling; (spelling = words[found]?.[at]); at++) {
      if (!line.includes(spelling)) continue
      found++
      at = -1
    }
    if (found === words.length) return false
  }
  return true
}

/**
 * Reads one as the compiler writes it, with the words of each pattern as in "docker|podman rm".
 * @type {(written: string[]) => string[][][]}
 */
export const readPrefilter = (written) => written.map((words) => words.split(' ').map((word) => word.split('|')))
