// A guard as people write one by hand: a regular expression for each rule.

/** @typedef {{ command?: string, file_path?: string }} Call */

/** @param {(event: string, hook: ($: unknown, e: Call, next: (e: Call) => unknown) => unknown) => void} on @param {{ input: string }} options */
export function register(on, { input }) {
  const rules = input.split('\n').map((rule) => new RegExp(`(^|[;&|]\\s*)${rule.replaceAll(' ', '\\s+(.*\\s)?')}`))
  on('tool.call', (_$, e, next) => {
    const isDenied = rules.some((rule) => rule.test(e.command ?? '')) || e.file_path?.endsWith('.lock')
    return isDenied ? { deny: 'No.' } : next(e)
  })
}
