import { mask } from '../interp/internal/engine/mod.js'
import { splitAtSpaces, trimSpace } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'
import { format } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function chooseAction({ question: text, options: given = ['Yes', 'No'], multiple }, { hook: { mod }, task }, step) {
  const labels = (Array.isArray(given) ? given : []).map((option) => splitAtSpaces(mask(mod, format(option))).join(' '))
  const options = [...new Set(labels.filter(Boolean))]
  const question = trimSpace(mask(mod, text))
  if (options.length < 2 || options.length > 4) throw new Error(messages.WrongOptionCount(options.length))
  if (!question) throw new Error(messages.EmptyQuestion)
  let ok = true
  const answer =
    (await task.call('choose', { question, options, multiple: multiple || undefined }).catch(() => void (ok = false))) ?? ''
  step.result = { ok, value: multiple ? pickedAmong(answer, options) : answer }
}

/**
 * Takes the host's joined answer apart. An option may have a comma in it, and what is left was typed.
 * @type {(answer: string, options: string[]) => string[]}
 */
function pickedAmong(answer, options) {
  if (!answer) return []
  const [next = answer] = options.filter((option) => `${answer}, `.startsWith(`${option}, `)).sort((a, b) => b.length - a.length)
  return [next, ...pickedAmong(answer.slice(next.length + 2), options)]
}
