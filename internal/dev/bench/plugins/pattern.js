// The smallest guard that people write by hand: one regular expression, on the tools or the prompts that it is about.

/** @typedef {{ command?: string, file_path?: string, text?: string }} Call */

/**
 * @param {(event: string, only: object, hook: ($: unknown, e: Call, next: (e: Call) => unknown) => unknown) => void} on
 * @param {{ input: string }} options
 */
export function register(on, { input }) {
  /** @type {{ pattern: string, tools?: string }} */
  const { pattern, tools } = JSON.parse(input)
  const forbidden = new RegExp(pattern)
  if (tools)
    on('tool.call', { tool: new RegExp(tools) }, (_$, e, next) =>
      forbidden.test(e.command ?? e.file_path ?? '') ? { deny: 'No.' } : next(e),
    )
  else on('prompt.submit', {}, (_$, e, next) => (forbidden.test(e.text ?? '') ? { drop: 'No.' } : next(e)))
}
