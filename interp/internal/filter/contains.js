import { fieldOf, format } from '../../lang/value.js'
import { toLower } from '../js/lib/strings.js'
import { namedTexts } from '../toolargs/toolargs.js'
import { isShell, toolArguments, toolOf, WRITTEN_BY } from '../engine/fields.js'

/** @type {MakeFilter} */
export function containsFilter(texts) {
  const wanted = texts.map(toLower)
  const foundIn = (/** @type {Run} */ run, /** @type {Hook} */ hook) => {
    const text = toLower(textOfEvent(run, Boolean(hook.tests[0]?.fitsTool)))
    return wanted.filter((part) => text.includes(part))
  }
  return {
    rulesOut: (run, hook) => foundIn(run, hook).length === 0,
    async holds(run, _, hook) {
      const replaced = toLower(await replacedText(run))
      return foundIn(run, hook).some((part) => !replaced.includes(part))
    },
  }
}

/** @type {(run: Run, namesTools?: boolean) => string} */
function textOfEvent({ event, input }, namesTools) {
  const { text, command, written, raw } = input.fields
  if (!event.isAboutTool) return format(text)
  if (isShell(input)) return format(command)
  if (fieldOf(WRITTEN_BY, toolOf(input))) return written
  // Unless the hook names its tools, a search for the text would count.
  return namesTools
    ? namedTexts(toolArguments(event, raw))
        .map(([, part]) => part)
        .join('\n')
    : ''
}

/**
 * Gives what an edit takes away. What cannot be read excuses nothing.
 * @type {(run: Run) => Promise<string>}
 */
async function replacedText({ task, input: { fields } }) {
  if (fields.tool === 'Write') return format(await task.call('readFile', { path: fields.path }).catch(() => ''))
  return fields.tool === 'Edit' ? format(fields.old_string) : ''
}
