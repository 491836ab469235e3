import { isGroup } from '../../lang/value.js'
import { fact } from '../eval/helpers.js'
import { byteLength } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { failing } from './run.js'
import { decodeValue, encodeValue } from './stored.js'

export const savedStore = {
  /**
   * Gives all that is stored, names that the mod no longer has included.
   * @type {(mod: Mod, task: Task) => Promise<{ stored: Fields, version: number }>}
   */
  async load(mod, task) {
    const { value, version = 0 } = await task.call('load', { key: `${mod.name}/saved` }).catch(failing(messages.LoadFailed))
    const envelope = value ? decodeValue(value) : { format: limits.SavedFormat, values: {} }
    if (isGroup(envelope?.values) && envelope.format === limits.SavedFormat)
      return { stored: { __proto__: null, ...envelope.values }, version }
    throw new Error(messages.SavedDamaged)
  },

  /**
   * Reports false when another session has written since that version.
   * @type {(mod: Mod, task: Task, stored: Fields, version: number) => Promise<boolean>}
   */
  async save(mod, task, stored, version) {
    const value = encodeValue({ format: limits.SavedFormat, values: stored })
    if (byteLength(value) > limits.MaxKeptBytes) throw new Error(messages.SavedTooLarge)
    return task.call('save', { key: `${mod.name}/saved`, value, version }).catch(failing(messages.SaveFailed))
  },
}

/** @type {(v: Vars) => Promise<Fields>} */
export async function saved({ $frame: frame }) {
  const { mod } = frame.hook
  return (
    frame.draft ?? fact(frame, 'saved', async () => ({ ...mod.firstSaved, ...(await savedStore.load(mod, frame.task)).stored }))
  )
}
