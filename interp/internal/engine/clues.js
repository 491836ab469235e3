import { isShell } from './fields.js'

/** A longer line may be past one of the limits, which is a fault. */
const LONGEST_SEARCHED = 16_000
/** These are the ways in which a line can hold a word that is not written in it. Go has other small forms for the last three letters. */
const HIDES_WORDS = /[\\{`\0\ue000\u0130\u017f\u212a]|\$(null|\()/i

/**
 * Reports whether a line cannot run what some clues are for, which is far quicker than to parse it.
 * A clue has words that must all be there, and each word has its spellings.
 * @type {(input: Input, clues: string[][][]) => boolean}
 */
export function lacksClues(input, clues) {
  const text = (input.searchable ??= searchable(input))
  if (text === false) return false
  // This runs for every hook on every call, without a JIT, and so has plain loops.
  for (let i = 0, words; (words = clues[i]); i++) {
    let found = 0
    for (let at = 0, spelling; (spelling = words[found]?.[at]); at++) {
      if (!text.includes(spelling)) continue
      found++
      at = -1
    }
    if (found === words.length) return false
  }
  return true
}

/** @type {(input: Input) => string | false} */
function searchable(input) {
  const { command } = input.fields
  if (!isShell(input)) return ''
  if (typeof command !== 'string' || command.length > LONGEST_SEARCHED || HIDES_WORDS.test(command)) return false
  return !(command.includes('$') && command.includes('=')) && command.toLowerCase().replace(/["'$]/g, '')
}
