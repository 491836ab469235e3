import { asJSON, isGroup, isNil, mapParts } from '../../lang/value.js'
import { messages } from '../js/tables.js'
import { isFirstTrouble, showTrouble } from './mod.js'

/**
 * Appends a row to the records. A failed write is no error, and the host may tell of it later.
 * @type {(mod: Mod, task: Task, kind: string, fields?: Fields) => Promise<void>}
 */
export async function recordRow(mod, task, kind, fields) {
  const t = new Date(Date.now()).toISOString()
  const onFailure = (/** @type {Error} */ { message }) => {
    if (!task.isCancelled && isFirstTrouble(mod, 0)) showTrouble(mod, task, messages.RecordFailed(mod.name, message))
  }
  try {
    const { id = '', root = '' } = await task.call('session', { fields: ['id', 'root'] })
    const project = root.split(/[/\\]/).findLast(Boolean) ?? (root ? '/' : '.')
    const row = { v: 2, t, mod: mod.name, event: mod.hideSecrets(kind), ver: mod.version, session: id, project }
    const members = [...Object.entries(row), ...Object.entries(fields ?? {}).map(([name, value]) => [name, masked(mod, value)])]
    const texts = members.flatMap(([name, value]) => (isNil(value) ? [] : `${asJSON(name)}:${asJSON(value)}`))
    await task.call('record', { row: `{${texts}}`, onFailure })
  } catch (error) {
    onFailure(Object(error))
  }
}

/**
 * Hides the secrets in all the text inside a value.
 * @type {(mod: Mod, value: Value) => Value}
 */
function masked(mod, value) {
  if (typeof value === 'string') return mod.hideSecrets(value)
  const parts = mapParts(value, (part) => masked(mod, part))
  return isGroup(parts) ? Object.fromEntries(Object.entries(parts).map(([key, part]) => [mod.hideSecrets(key), part])) : parts
}

/** @type {Feature} */
export const metricsFeature = {
  load(mod) {
    mod.calls = {}
  },
  async follow(mod, { task, event, input }) {
    const hooks = mod.calls ?? {}
    if (event.name === 'session.start') return recordRow(mod, task, 'loaded')
    if (event.name !== 'turn.complete' || input.fields.agentId || Object.keys(hooks).length === 0) return
    mod.calls = {}
    await recordRow(mod, task, 'turn', { hooks })
  },
}
