import { CODE_COMMAND, CODE_DELETION, CODE_HOME, CODE_USES, limits } from '../js/tables.js'
import { DELETE, GUESS, READ, WRITE } from '../paths/file.js'
import { readScript } from './line.js'
import { guess } from './walk.js'
import { runCommand } from './wrappers.js'

/**
 * Takes each text in a script that looks like a path for a file that it opens, and adds those that it plainly deletes.
 * @type {(code: string) => NamedFile[]}
 */
export function filesInCode(code) {
  const writes =
    /write_?(?:file|text|bytes)|File\.write|appendFile|put_contents|unlink|rmtree|rmSync|os\.(?:remove|rename)|\.(?:save|to_csv|to_excel)\(/i.test(
      code,
    ) || opensToWrite(code)
  /** @type {NamedFile[]} */
  const files = []
  const quoted = /["'`]([^ \t\n\f\r"'`(){}$%\\]*\w)["'`]/g
  for (let match; (match = quoted.exec(code));) {
    const path = String(match[1])
    if (!/^[\w~@:+*-]*[./]./.test(path)) {
      quoted.lastIndex--
      continue
    }
    const before = code.slice(Math.max(match.index - limits.CodeContext, 0), match.index)
    const after = code.slice(quoted.lastIndex, quoted.lastIndex + limits.CodeContext)
    const use = CODE_USES.find((row) => row.after.test(after) && row.before.test(before))
    files.push({ path, access: use?.access ?? READ | GUESS | (writes ? WRITE : 0) })
  }
  for (const [, parts = '', more] of code.replace(CODE_HOME, '"~"').matchAll(CODE_DELETION))
    files.push({ path: unquoted(parts).join('/') + (more ? '/…' : ''), access: WRITE | DELETE })
  return files
}

/** @type {(code: string) => boolean} */
function opensToWrite(code) {
  const token = /[()]|["'](?:[wax]b?|r\+|>+)["']/gi
  for (const { index } of code.matchAll(/open\(/gi)) {
    token.lastIndex = index + 'open('.length
    for (let depth = 0, match; depth >= 0 && depth < 2 && (match = token.exec(code));) {
      if (match[0].length > 1 && depth === 0) return true
      depth += match[0] === '(' ? 1 : match[0] === ')' ? -1 : 0
    }
  }
  return false
}

/**
 * Follows a one-line script that hands a command to the system.
 * @type {(r: Reader, code: string) => void}
 */
export function guessCommandsIn(r, code) {
  for (const [, quoted = ''] of code.matchAll(CODE_COMMAND)) {
    const words = unquoted(quoted)
    guess(r, () => (words.length === 1 ? readScript(r, String(words[0])) : runCommand(r, words, { text: '' })))
  }
}

/** @type {(code: string) => string[]} */
export const unquoted = (code) => Array.from(code.matchAll(/"[^"\n]*"|'[^'\n]*'/g), ([text]) => text.slice(1, -1))
