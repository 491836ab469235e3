// A guard that starts the engine anew for each call.

/** @typedef {{ process: { run(argv: string[], init: { stdin: string }): Promise<{ stdout: string }> } }} Dollar */

/** @param {(event: string, hook: ($: Dollar, e: unknown, next: (e: unknown) => unknown) => unknown) => void} on @param {{ input: string }} options */
export function register(on, { input }) {
  const { program, hello } = JSON.parse(input)
  on('tool.call', async ($, e, next) => {
    const event = { id: 1, name: 'tool.call', fields: e }
    const { stdout } = await $.process.run([program, 'serve'], {
      stdin: JSON.stringify({ hello }) + '\n' + JSON.stringify({ event }),
    })
    const { decision, reason } = JSON.parse(stdout).done
    return decision === 'deny' ? { deny: reason } : next(e)
  })
}
