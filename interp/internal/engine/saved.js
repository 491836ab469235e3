import { isGroup } from '../../lang/value.js'
import { fact } from '../eval/helpers.js'
import { byteLength } from '../js/lib/strings.js'
import { failing } from './run.js'
import { decodeValue, encodeValue } from './stored.js'
import { MAX_KEPT_BYTES } from './values.js'

/** It changes only with a migration, as people keep these values for good. */
const SAVED_FORMAT = 1

export const savedStore = {
  /**
   * Gives all that is stored, names that the mod no longer has included.
   * @type {(mod: Mod, task: Task) => Promise<{ stored: Fields, version: number }>}
   */
  async load(mod, task) {
    const { value, version = 0 } = await task
      .call('load', { key: `${mod.name}/saved` })
      .catch(failing('the saved values cannot be read'))
    const envelope = value ? decodeValue(value) : { format: SAVED_FORMAT, values: {} }
    if (isGroup(envelope?.values) && envelope.format === SAVED_FORMAT)
      return { stored: { __proto__: null, ...envelope.values }, version }
    throw new Error('the saved values are damaged or come from a newer modctl, and are left as they are')
  },

  /**
   * Reports false when another session has written since that version.
   * @type {(mod: Mod, task: Task, stored: Fields, version: number) => Promise<boolean>}
   */
  async save(mod, task, stored, version) {
    const value = encodeValue({ format: SAVED_FORMAT, values: stored })
    if (byteLength(value) > MAX_KEPT_BYTES)
      throw new Error('saved would be past its limit of 2 MiB; give add a keep, or reset what is old')
    return task.call('save', { key: `${mod.name}/saved`, value, version }).catch(failing('the saved values cannot be written'))
  },
}

/** @type {(v: Vars) => Promise<Fields>} */
export async function saved({ $frame: frame }) {
  const { mod } = frame.hook
  return (
    frame.draft ?? fact(frame, 'saved', async () => ({ ...mod.firstSaved, ...(await savedStore.load(mod, frame.task)).stored }))
  )
}
