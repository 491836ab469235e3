// A masker as people write it by hand: the values that .env has now, and one regular expression for keys.

/** @typedef {{ deny?: string, result?: { stdout: string } }} Result */

/**
 * @param {(event: string, hook: ($: { fs: { read(path: string): Promise<string> } }, e: { command: string }, next: (e: unknown) => Promise<Result>) => Promise<Result>) => void} on
 * @param {{ input: string }} options
 */
export function register(on, { input }) {
  const keys = new RegExp(input, 'g')
  on('tool.call', async ($, e, next) => {
    if (e.command.includes('.env')) return { deny: 'No.' }
    const values = (await $.fs.read('.env')).match(/(?<==).{8,}/g) ?? []
    const { result } = await next(e)
    const stdout = values.reduce((text, value) => text.replaceAll(value, '[masked]'), result?.stdout ?? '')
    return { result: { ...result, stdout: stdout.replace(keys, '[masked]') } }
  })
}
