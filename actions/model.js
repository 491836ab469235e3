import { failing } from '../interp/internal/engine/run.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'
import { format, isNil } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function modelAction(args, frame, step) {
  try {
    step.result = { ok: true, text: await askModel(args, frame), error: '' }
  } catch (error) {
    step.result = { ok: false, text: '', error: Object(error).message }
    throw error
  }
}

/** @type {(args: Fields, frame: Frame) => Promise<string>} */
async function askModel(args, { hook, task }) {
  const prompt = hook.mod.hideSecrets(args.prompt)
  const choices = Array.isArray(args.choices) ? args.choices.map(format) : undefined
  if (!trimSpace(prompt)) throw new Error(messages.EmptyPrompt)
  if (!isNil(args.choices) && (choices?.length ?? 0) < 2) throw new Error(messages.TooFewChoices)
  const text = trimSpace(
    (await (args.$ask ?? askSmallModel)(task, prompt, choices, args.model).catch(failing(messages.ModelFailed))) ?? '',
  )
  if (choices && !choices.includes(text)) throw new Error(messages.NoChoicePicked)
  return text
}

/** @typedef {(task: Task, prompt: string, choices?: string[], model?: string) => Promise<string>} Asker */

/** @type {Asker} */
const askSmallModel = (task, prompt, choices, model) => task.call('model', { prompt, choices, model: model || undefined })

/** @type {Asker} */
const askConversation = (task, prompt, choices) =>
  task.call('fork', { prompt: choices ? messages.PromptWithChoices(prompt, choices.join('\n')) : prompt })

/** @type {Action} */
export const modelConversationAction = (args, frame, step) =>
  modelAction(args.conversation ? { ...args, $ask: askConversation } : args, frame, step)
