import { inputOf } from './run.js'

/**
 * Applies the filters as far as they ask the host nothing.
 * @type {(hook: Hook, run: Run) => boolean}
 */
export function mayConcern(hook, run) {
  if ((hook.agent || run.event.isMainOnly) && !matchesAgent(hook, run)) return false
  for (let i = 0, test; (test = hook.tests[i]); i++) if (test.rulesOut?.(run, hook)) return false
  return true
}

/**
 * Applies the rest of them, and gives what they have found.
 * @type {(hook: Hook, run: Run) => Promise<Match | false>}
 */
export async function concerns(hook, run) {
  const match = {}
  for (const { holds } of hook.tests) if (holds && !(await holds(run, match, hook))) return false
  return match
}

/** @type {(hook: Hook, run: Run) => boolean} */
function matchesAgent({ agent, offer }, { event, input }) {
  const wanted = agent ?? (event.isMainOnly && !offer ? 'main' : '')
  return wanted !== (input.fields[event.agentField ?? ''] ? 'main' : 'sub')
}

/**
 * Reports whether an event is certainly nothing to the mods. Most are, so this asks the host nothing.
 * @type {(engine: Engine, name: string, raw: Fields) => boolean}
 */
export function isIgnored(engine, name, raw) {
  const run = /** @type {Run} */ ({ engine, event: engine.eventNamed(name) })
  const hasConcern = (/** @type {Hook} */ hook) => mayConcern(hook, run)
  try {
    if (run.event.isHeard) return false
    run.input = inputOf(run, raw)
    return !engine.mods.some((mod) => mod.hooksOn.get(name)?.some(hasConcern))
  } catch {
    // The chain says what the fault is.
    return false
  }
}
