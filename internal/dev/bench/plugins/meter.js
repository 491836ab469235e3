// Sits above some plugins, and reports the time that Claude Code says they took over each tool call.

/**
 * @typedef {{ ui: { log(text: string): void } }} Dollar
 * @typedef {{ trace: { tier: string, outcome: string, ms: number }[] } & ((e: unknown) => Promise<object>)} Next
 */

/** @param {(event: string, hook: ($: Dollar, e: unknown, next: Next) => Promise<object>) => void} on */
export function register(on) {
  on('tool.call', async ($, e, next) => {
    const result = await next(e)
    const links = next.trace.filter((link) => link.tier === 'user')
    const outcome = (links.find((link) => link.outcome !== 'returned' && link.outcome !== 'passed') ?? links[0])?.outcome
    const ms = links.reduce((sum, link) => sum + link.ms, 0)
    $.ui.log(JSON.stringify({ outcome, ms, isDenied: 'deny' in result }))
    return result
  })
}
