import { fieldOf, sortedKeys } from '../../lang/value.js'
import { byteLength } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { remember } from './mod.js'
import { decodeValue, encodeValue } from './stored.js'

/**
 * The encoded values of the names that have been assigned to, and whether a task is changing state or saved.
 * @type {() => { texts: Map<string, string>, sizes: Map<string, number>, isAssigning?: boolean }}
 */
export const newValues = () => ({ texts: new Map(), sizes: new Map() })

/**
 * It takes over what was kept before a reload, except where the author has since changed the first value.
 * @type {Feature}
 */
export const stateFeature = {
  load(mod) {
    for (const [name, first] of Object.entries(mod.firstState ?? {})) {
      const pair = decodeValue(mod.engine.host.kept[`${mod.name}/state/${name}`] ?? '')
      const isKept = Array.isArray(pair) && pair.length === 2 && encodeValue(pair[0]) === encodeValue(first)
      mod.vars.state[name] = isKept ? pair[1] : first
      if (isKept) remember(mod, newValues).sizes.set(name, byteLength(encodeValue(pair[1])))
    }
  },
}

/**
 * Checks new values against the limit, and gives a function that puts them in place.
 * @type {(mod: Mod, changed: Fields) => () => void}
 */
export function prepareState(mod, changed) {
  const values = remember(mod, newValues)
  const { state } = mod.vars
  const names = sortedKeys(changed).filter((name) => changed[name] !== state[name])
  if (names.length === 0) return () => {}
  const encoded = names.flatMap((name) => {
    const text = encodeValue(changed[name])
    return text === (values.texts.get(name) ?? encodeValue(state[name])) ? [] : { name, text }
  })
  const sizes = new Map(values.sizes)
  for (const { name, text } of encoded) sizes.set(name, byteLength(text))
  if ([...sizes.values()].reduce((a, b) => a + b, 0) > limits.MaxKeptBytes) throw new Error(messages.StateTooLarge)
  return () => {
    values.sizes = sizes
    for (const { name, text } of encoded) {
      values.texts.set(name, text)
      // It then reads the same before and after a reload.
      state[name] = decodeValue(text)
      mod.engine.host.keep(`${mod.name}/state/${name}`, `[${encodeValue(fieldOf(mod.firstState, name))},${text}]`)
      mod.noteChange?.('state', name)
    }
  }
}
