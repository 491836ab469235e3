import { inQuotes } from '../../../internal/text/prose/prose.js'

/**
 * Compiles the items of a filter. what names one of them.
 * @type {<T>(texts: string[], what: string, compile: (text: string) => T) => T[]}
 */
export const compileItems = (texts, what, compile) =>
  texts.map((text) => {
    try {
      return compile(text)
    } catch (error) {
      throw new Error(`${inQuotes(text)} is no ${what}: ${Object(error).message}`, { cause: error })
    }
  })

/**
 * It is the result of a filter that has found nothing, which is a fault in a line that was not read to its end.
 * @type {(run: Run) => false}
 */
export function notFound({ input: { line } }) {
  if (line?.unread) throw new Error(line.unread)
  return false
}
