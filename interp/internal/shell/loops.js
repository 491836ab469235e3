import { splitAtSpaces } from '../js/lib/strings.js'
import { limits } from '../js/tables.js'
import { shown } from './command.js'
import { guess, nested, walk } from './walk.js'
import { wordNodes, wordsOf } from './word.js'

/** @type {(r: Reader, loop: Syntax[]) => void} */
export function guessFor(r, [over, ...body]) {
  if (over?.kind !== 'items' || r.guessing) return
  guess(r, () => {
    const items = wordsOf(r, over.children)
    const name = `$${over.text}`
    const most = limits.MaxShellRounds
    if (items.length > 0 && items.length <= most && r.looped.length < most && !r.looped.includes(name)) r.looped.push(name)
    readRounds(r, over.text, items, body)
  })
}

/**
 * Follows a loop of the form "while read NAME" over what another command prints.
 * @type {(r: Reader, loop: Syntax[], stdin: Stdin) => void}
 */
export function guessWhile(r, [condition, ...body], stdin) {
  const call = condition?.children[0]?.command
  if (!stdin.given || r.guessing || call?.kind !== 'call') return
  guess(r, () => {
    const words = wordsOf(r, wordNodes(call))
    if (words.length > 1 && words[0] === 'read') readRounds(r, String(words.at(-1)), splitAtSpaces(shown(stdin.text)), body)
  })
}

/**
 * Reads a loop again for each of its first items.
 * @type {(r: Reader, name: string, items: string[], body: Syntax[]) => void}
 */
function readRounds(r, name, items, body) {
  for (const item of items.slice(0, limits.MaxShellRounds)) {
    r.variables.set(name, item)
    nested(r, () => walk(r, body))
  }
  r.variables.delete(name)
}
