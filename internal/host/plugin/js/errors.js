const PLAIN_WORDS = new Map([
  ['', 'no reason was given'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'your share of the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'permission is denied'],
])

/**
 * Gives the words of an error, without the call that Claude Code puts before them.
 * @type {(error: unknown) => string}
 */
export function describe(error) {
  const words = String(Object(error).message ?? error).replace(/^[\w-]+: \$\.\S+?\(.*?\) (failed( to start)?: )?/, '')
  return PLAIN_WORDS.get(words.split(': ').at(-1) ?? '') ?? words
}

/** It is for a failure that changes nothing, such as writing to a child that has exited. */
export function ignore() {}
