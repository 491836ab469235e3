import { messages } from '../../../../interp/internal/js/tables.js'

const PLAIN_WORDS = new Map([
  ['', 'no reason was given'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'your share of the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'permission is denied'],
  [
    'this repeats a Bash call that is not allowed; serve an allowed call at tool.run',
    "your organisation lets no mod run a command of Claude's that has not been approved",
  ],
])

/**
 * Gives the words of an error, without the call that Claude Code puts before them.
 * @type {(error: unknown) => string}
 */
export function describe(error) {
  const words = String(Object(error).message ?? error).replace(/^[\w-]+: \$\.\S+?\(.*?\) (failed( to start)?: )?/, '')
  return PLAIN_WORDS.get(/\bE[A-Z]{4,6}(?=: )/.exec(words)?.[0] ?? words.split(': ').at(-1) ?? '') ?? words
}

/** It is for a failure that changes nothing, such as writing to a child that has exited. */
export function ignore() {}

/** @type {(next: import('./types.js').Caught) => string} */
export const whyCaught = ({ error }) => error.message ?? messages.TookTooLong
