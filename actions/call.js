import { clip } from '../internal/text/prose/prose.js'
import { failing } from '../interp/internal/engine/run.js'
import { messages } from '../interp/internal/js/tables.js'
import { asJSON, isGroup, isNil, parseJSON } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function callAction({ tool, input: given = null }, { hook, task }, step) {
  const { hideSecrets } = hook.mod
  const input = JSON.parse(hideSecrets(asJSON(given))) ?? {}
  if (!isGroup(input)) throw new Error(messages.InputIsNoGroup)
  // The call comes back through this plugin's hooks, and must not lead to another of its like.
  /** @type {Filter} */
  const ignoreOwnCall = {
    rulesOut: ({ input: { fields } }) => fields.tool === tool && String(fields.tool_use_id).startsWith('toolu_plugin_agent_'),
  }
  const result = (step.result = { ok: false, text: '', json: null, error: '' })
  hook.tests = [...hook.tests, ignoreOwnCall]
  try {
    const { text, isError, deny } = await task
      .call('callTool', { tool, input })
      .catch(failing((why) => messages.CallFailed(tool, why)))
    result.text = hideSecrets(text ?? '')
    result.json = parseJSON(result.text)
    if (!isNil(deny)) throw new Error(`${tool} was refused: ${deny}`)
    if (isError) throw new Error(`${tool} failed: ${clip(result.text, 500)}`)
    result.ok = true
  } catch (error) {
    result.error = hideSecrets(Object(error).message)
    throw error
  } finally {
    hook.tests = hook.tests.filter((test) => test !== ignoreOwnCall)
  }
}
