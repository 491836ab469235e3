/** @type {(items: string[]) => string} */
export const orList = (items) => (items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`)

/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`

/** @type {(text: string) => string} */
export const inQuotes = (text) => JSON.stringify(text)

/**
 * Shortens text to at most so many characters, marking the cut.
 * @type {(text: string, limit: number) => string}
 */
export function clip(text, limit) {
  const head = text.length > limit ? [...text.slice(0, 2 * limit + 1)] : []
  return head.length > limit ? `${head.slice(0, limit - 1).join('')}…` : text
}

/**
 * Names the first few of a list, and counts the rest.
 * @type {(items: string[]) => string}
 */
export const someOf = (items) => items.slice(0, 5).join(', ') + (items.length > 5 ? ` and ${items.length - 5} more` : '')
