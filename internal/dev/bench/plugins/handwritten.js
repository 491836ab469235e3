// A guard as people write one by hand: a regular expression for each rule.

/** @typedef {{ command?: string, file_path?: string, content?: string }} Call */

/** @param {(event: string, hook: ($: unknown, e: Call, next: (e: Call) => unknown) => unknown) => void} on @param {{ input: string }} options */
export function register(on, { input }) {
  /** @type {{ rules: string[], keys?: string }} */
  const given = JSON.parse(input)
  const keys = given.keys && new RegExp(given.keys)
  const rules = given.rules.map((rule) => new RegExp(`(^|[;&|]\\s*)${rule.replaceAll(' ', '\\s+(.*\\s)?')}`))
  on('tool.call', (_$, e, next) => {
    const isDenied =
      rules.some((rule) => rule.test(e.command ?? '')) || e.file_path?.endsWith('.lock') || (keys && keys.test(e.content ?? ''))
    return isDenied ? { deny: 'No.' } : next(e)
  })
}
