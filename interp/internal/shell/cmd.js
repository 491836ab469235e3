import { byteLength } from '../js/lib/strings.js'
import { CMD_PART, CMD_PREFIX, CMD_SWITCH, CMD_TOKEN, SCRIPT_PARAMETER } from '../js/tables.js'
import { READ, WRITE } from '../paths/file.js'
import { cmdletNamed, invokeCommand, takesSlashes } from './cmdlets.js'
import { baseName } from './command.js'
import { readPowerShell, redirectTo } from './powershell.js'
import { windowsVariable } from './powershell_values.js'
import { getsScript, guessScript } from './wrappers.js'

/**
 * Reads the script of cmd /c.
 * @type {(r: Reader, argv: string[]) => void}
 */
export function followCmd(r, argv) {
  const at = argv.findIndex((arg) => CMD_SWITCH.test(arg))
  if (at < 0) return
  const text = argv
    .slice(at + 1)
    .map((word, _, all) => (all.length > 1 && word.includes(' ') && !r.guessing ? `"${word}"` : word))
    .join(' ')
  r.budget -= byteLength(text)
  if (r.budget < 0) return void (r.gaveUp = true)
  r.doesMore = true
  const start = r.commands.length
  /** @type {string[]} */
  const words = []
  let redirect = ''
  for (const token of [...(text.match(CMD_TOKEN) ?? []), '&']) {
    const word = token.replace(CMD_PART, (_, escaped = '', name) => (name ? windowsVariable(r, name) : escaped))
    if (/^[&|()\n]$/.test(token)) {
      runInCmd(r, words.splice(0))
      if (token === '|') r.scope = { ...r.scope, from: [start, r.commands.length] }
    } else if (/^\d?[<>]/.test(token)) {
      if (!token.includes('&')) redirect = token
    } else if (redirect) {
      redirectTo(r, word, redirect === '<' ? READ : WRITE)
      redirect = ''
    } else {
      words.push(word)
    }
  }
}

/** @type {(r: Reader, words: string[]) => void} */
function runInCmd(r, words) {
  const [first, ...rest] = words.join('\0').replace(CMD_PREFIX, '').split('\0')
  if (!first) return
  const program = cmdletNamed(baseName(first))
  const row = cmdletNamed(`cmd:${baseName(first)}`) ?? (program && takesSlashes(program) ? program : undefined)
  invokeCommand(
    r,
    first,
    row,
    rest.map((word) => ({ values: [word] })),
  )
}

/**
 * Reads the script that it is given. Windows PowerShell takes a first word for one too.
 * @type {(r: Reader, c: Command, stdin: Stdin) => void}
 */
export function followPowerShell(r, c, stdin) {
  const { argv } = c
  const at = argv.findIndex((arg) => SCRIPT_PARAMETER.test(arg))
  const file = argv.findIndex((arg) => /\.ps1$/i.test(arg))
  const first = argv.findIndex((arg) => arg.includes(' '))
  const script = argv.slice(at + 1).join(' ')
  if ((at >= 0 && script === '-') || (argv.length === 0 && stdin.given)) return readPowerShell(r, stdin.text)
  if (at >= 0) getsScript(c, script, stdin)
  if (at >= 0) readPowerShell(r, script)
  else if (file >= 0 && (first < 0 || file <= first)) guessScript(r, argv.slice(file))
  else if (first >= 0) readPowerShell(r, argv.slice(first).join(' '))
  else r.isOpaque ||= argv.length > 1
}
