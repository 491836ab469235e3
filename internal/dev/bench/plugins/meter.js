// Sits above a guard, and reports the time that Claude Code says the guard took over each tool call.

/**
 * @typedef {{ ui: { log(text: string): void } }} Dollar
 * @typedef {{ trace: { plugin: string, outcome: string, ms: number }[] } & ((e: unknown) => Promise<object>)} Next
 */

/** @param {(event: string, hook: ($: Dollar, e: unknown, next: Next) => Promise<object>) => void} on */
export function register(on) {
  on('tool.call', async ($, e, next) => {
    const result = await next(e)
    const { outcome, ms } = next.trace.find((link) => link.plugin === 'guard') ?? {}
    $.ui.log(JSON.stringify({ outcome, ms, isDenied: 'deny' in result }))
    return result
  })
}
