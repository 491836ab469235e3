// A listing is a list of lines here, each a state and a path. A state is "" for what is not there.

/** It follows each path in a listing's text. A line break would not do, as a name can have one. */
export const LINE_END = '//\n'

/** It is the state after a call that did not finish, and the same as no other. */
export const UNKNOWN_STATE = '?'

/** @type {(text: string) => string[]} */
export const linesOfListing = (text) => text.split(LINE_END).slice(0, -1)

/** @type {(lines: string[]) => string} */
export const textOfListing = (lines) => lines.concat('').join(LINE_END)

/** @type {(line: string) => string} */
export const stateIn = (line) => line.split(' ', 4).join(' ')

/** @type {(line: string) => string} */
export const pathIn = (line) => line.slice(stateIn(line).length + 1)

/** @type {(lines: string[]) => Map<string, string>} */
export const statesByPath = (lines) => new Map(lines.map((line) => [pathIn(line), stateIn(line)]))

/** @type {(state: string) => boolean} */
export const isFolderState = (state) => state[0] === 'd'

/**
 * It holds for a file and for a link.
 * @type {(state: string) => boolean}
 */
export const hasContent = (state) => state !== '' && state[0] !== 'd'

/** @type {(state: string) => number} */
export const sizeIn = (state) => Number(state.split(' ', 2)[1])

/**
 * Compares what a restore brings back, which the second time is not.
 * @type {(a: string, b: string) => boolean}
 */
export const isLike = (a, b) => a.split(' ', 3).join(' ') === b.split(' ', 3).join(' ')

/**
 * Gives the lines of each listing that the other lacks. Most stand in the same order, and are passed over from both ends.
 * @type {(a: string[], b: string[]) => [string[], string[]]}
 */
export function differingLines(a, b) {
  const shorter = Math.min(a.length, b.length)
  let start = 0
  let end = 0
  while (start < shorter && a[start] === b[start]) start++
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++
  const [restOfA, restOfB] = [new Set(a.slice(start, a.length - end)), new Set(b.slice(start, b.length - end))]
  return [[...restOfA].filter((line) => !restOfB.has(line)), [...restOfB].filter((line) => !restOfA.has(line))]
}
