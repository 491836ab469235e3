import { plainText } from '../../../internal/text/prose/plain.js'
import { clip } from '../../../internal/text/prose/prose.js'
import { trimSpace } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { NO_ANSWER } from './task.js'

/** @type {(engine: Engine, plan: ModPlan) => Mod} */
export function loadMod(engine, plan) {
  const { name, version, dir, tools = {}, features = [] } = plan
  const vars = {
    state: Object.create(null),
    options: Object.create(null),
    mod: { name, version, dir: `${engine.host.root}/${dir}`, tools },
  }
  /** @type {Mod} */
  const mod = {
    ...plan,
    engine,
    features,
    vars,
    hooks: [],
    events: new Set(),
    hooksByRoute: new Map(),
    hideSecrets: String,
    shown: new Set(),
    memory: new Map(),
  }
  mod.hooks = plan.hooks.map((hook) => ({ ...hook, mod, tests: [] }))
  for (const feature of features) feature.load?.(mod)
  const { wrongValue } = mod
  for (const hook of mod.hooks) {
    for (const [make, items, hasOptions] of hook.filters ?? [])
      hook.tests.push(fromOptions(mod, hook.line, (v) => make(items(v), hasOptions, mod), failingTest))
    if (wrongValue) hook.tests.push(failingTest(wrongValue))
    for (const event of hook.on) mod.events.add(event)
  }
  const trouble = wrongValue ?? mod.trouble
  // Among several mods, one with a wrong option must not take the others down.
  if (trouble && engine.plan.mods.length === 1) throw trouble
  if (trouble)
    engine.host.perform('toast', { text: messages.ModNotWhole(name, trouble.message), trouble: true }, NO_ANSWER).catch(() => {})
  return mod
}

/** @type {(error: Error) => Filter} */
const failingTest = (error) => ({ isSpoilt: true, holds: () => Promise.reject(error) })

/**
 * Works out what depends on the options alone. If they spoil it, that is the mod's trouble, and otherwise gives what stands for it.
 * @type {<T, U = undefined>(mod: Mod, line: number, formula: (v: Vars) => T, otherwise?: (error: Error) => U) => T | U}
 */
export function fromOptions(mod, line, formula, otherwise) {
  try {
    return formula(/** @type {Value} */ ({ ...mod.vars }))
  } catch (cause) {
    const error = new Error(messages.OptionSpoils(mask(mod, Object(cause).message)), { cause })
    mod.trouble ??= new Error(`${mod.file}:${line}: ${error.message}`)
    return /** @type {Value} */ (otherwise?.(error))
  }
}

/**
 * Gives what a part of the engine keeps for a mod, which create makes at first.
 * @type {<T>(mod: Mod, create: (mod: Mod) => T) => T}
 */
export const remember = (mod, create) => mod.memory.get(create) ?? mod.memory.set(create, create(mod)).get(create)

/**
 * Makes text fit to show: no secrets, and no terminal commands.
 * @type {(mod: Mod, text: string) => string}
 */
export const mask = (mod, text) => mod.hideSecrets(plainText(mod.hideSecrets(text)))

/** @type {(mod: Mod, line: number) => boolean} */
export const isFirstTrouble = ({ shown }, line) => !shown.has(line) && Boolean(shown.add(line))

/** @type {(mod: Mod, task: Task, text: string, ms?: number) => void} */
export function showToast(mod, task, text, ms = 0) {
  text = trimSpace(mask(mod, text))
  if (text) task.notify('toast', { text: clip(text, limits.MaxToastLength), ms: Math.min(ms, 60_000) })
}

/** @type {(mod: Mod, task: Task, text: string) => void} */
export const showTrouble = (mod, task, text) =>
  task.notify('toast', { text: clip(mask(mod, text), limits.MaxToastLength), trouble: true })
