// Sits above some plugins, and reports the time that Claude Code says they took over each tool call, at all of its events.

/**
 * @typedef {{ ui: { log(text: string): void } }} Dollar
 * @typedef {{ event: string, trace: { tier: string, outcome: string, ms: number }[] } & ((e: unknown) => Promise<object>)} Next
 */

/** @type {Next['trace']} The calls run one at a time, and their other events lie within tool.call. */
const links = []

/** @param {Dollar} $ @param {unknown} e @param {Next} next */
async function measure($, e, next) {
  const result = await next(e)
  links.push(...next.trace.filter((link) => link.tier === 'user'))
  if (next.event !== 'tool.call') return result
  const outcome = links.find((link) => link.outcome !== 'returned' && link.outcome !== 'passed')?.outcome ?? 'passed'
  const ms = links.splice(0).reduce((sum, link) => sum + link.ms, 0)
  $.ui.log(JSON.stringify({ outcome, ms, isDenied: 'deny' in result }))
  return result
}

/** @param {(event: string, hook: typeof measure) => void} on */
export function register(on) {
  on('tool.call', measure)
  on('tool.check', measure)
  on('tool.run', measure)
}
