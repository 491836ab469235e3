// The least that a plugin with a hook can be.

/** @param {(event: string, hook: ($: unknown, e: unknown, next: (e: unknown) => unknown) => unknown) => void} on */
export function register(on) {
  on('tool.call', (_$, e, next) => next(e))
}
