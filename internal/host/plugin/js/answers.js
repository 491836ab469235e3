// The forms in which Claude Code honours what the engine has decided.

/**
 * The result that takes the place of the chain beneath.
 *
 * @param {Record<string, Fields>} refusals
 * @param {string} event
 * @param {Fields} e
 * @param {Verdict & Changes} verdict A deny or a reply.
 * @returns {Fields}
 */
export function answer(refusals, event, e, { decision, reason = '', context }) {
  if (decision === 'deny') return withContext(event, refusal(reason, refusals[event]), context)
  if (event === 'command.run') return withContext(event, reason ? { text: reason } : {}, context)
  const isServers = String(e.tool).startsWith('mcp__')
  return withContext(event, { result: isServers ? reason : { stdout: reason, stderr: '', interrupted: false } }, context)
}

/**
 * The event for the chain beneath.
 *
 * @param {string} event
 * @param {Fields} e
 * @param {Changes} changes
 * @returns {Fields}
 */
export function changedEvent(event, e, { fields, context }) {
  if (event === 'prompt.submit' && context) return { ...e, ...fields, context: [...listOf(e.context), ...context] }
  return fields ? { ...e, ...fields } : e
}

/**
 * The result for the chain above. Unless something has changed, it is the very one that came.
 *
 * @param {string} event
 * @param {Fields} beneath
 * @param {Changes} changes
 * @returns {Fields}
 */
export function changedResult(event, beneath, { result, context }) {
  if (!result) return withContext(event, beneath, context)
  // Claude Code takes no other text for a failed call than a refusal's.
  return withContext(event, beneath.isError ? { deny: result.text } : { ...beneath, ...result }, context)
}

/** @typedef {(event: string, beneath: Fields, changes: Changes, plugin: string) => Fields} ResultForm The same for one event. */

/** @type {ResultForm} */
export function changedBlocks(_, beneath, { result, context }, name) {
  if (!result && !context) return beneath
  return {
    ...beneath,
    blocks: listOf(result?.blocks ?? beneath.blocks).concat(context ? { name, text: context.join('\n\n') } : []),
  }
}

/** @type {ResultForm} */
export function changedSections(_, beneath, { result, context }, plugin) {
  if (!result && !context) return beneath
  const sections = listOf(result?.sections ?? beneath.sections).concat(
    context ? { id: `${plugin}:notes`, text: context.join('\n\n') } : [],
  )
  return { ...beneath, sections: sections.map((section) => ({ scope: 'session', ...section })) }
}

/**
 * @param {string} event
 * @param {Fields} result
 * @param {string[]} [context]
 */
function withContext(event, result, context) {
  if (!context || event === 'prompt.submit') return result
  if (result.deny !== undefined) return { deny: [result.deny, ...context].join('\n\n') }
  return { ...result, context: [...listOf(result.context), ...context] }
}

/** @param {unknown} value */
export function listOf(value) {
  return Array.isArray(value) ? value : []
}

/**
 * A refusal, in the form that Claude Code honours for the event.
 *
 * @param {string} reason
 * @param {Fields} [form]
 * @returns {Fields}
 */
function refusal(reason, form) {
  return JSON.parse(JSON.stringify(form), (_, value) => (value === '$reason' ? reason : value))
}
