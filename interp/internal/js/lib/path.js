// Go's package path.

/** Most paths are clean already, which this shows sooner than taking them apart does. */
const UNCLEAN = /\/\/|\/\.\.?\//

/** @type {(path: string) => string} */
export function cleaned(path) {
  if (path && !UNCLEAN.test(path[0] === '/' ? `${path}/` : `/${path}/`)) return path
  const isRooted = path.startsWith('/')
  const parts = []
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '' && part !== '.' && !(part === '..' && isRooted)) parts.push(part)
  }
  return isRooted ? `/${parts.join('/')}` : parts.join('/') || '.'
}

/** @type {(...parts: string[]) => string} */
export const joined = (...parts) => cleaned(parts.filter(Boolean).join('/'))

/** @type {(path: string) => string} */
export const dirOf = (path) => cleaned(path.slice(0, path.lastIndexOf('/') + 1))

/** @type {(path: string) => string} */
export const baseOf = (path) => path.split('/').findLast(Boolean) ?? (path ? '/' : '.')
