import { cleaned, joined } from '../js/lib/path.js'
import { toLower, withoutPrefix, withoutSuffix } from '../js/lib/strings.js'

export const DRIVE = /^[A-Za-z]:\//

/** @type {(name: string) => string} */
export const slashed = (name) => withoutPrefix(name.replaceAll('\\', '/'), '//?/')

/** @type {(name: string) => boolean} */
export const isAbsolute = (name) => slashed(name)[0] === '/' || DRIVE.test(slashed(name))

/** Git Bash writes C:\x as /c/x. */
const GIT_BASH_DRIVE = /^\/([A-Za-z])\//

/**
 * Reports whether absolute needs no folders for a path.
 * @type {(name: string) => boolean}
 */
export const standsAlone = (name) => isAbsolute(name) && !GIT_BASH_DRIVE.test(slashed(name))

/**
 * Makes a path absolute and clean, with forward slashes.
 * @type {(folders: Folders, name: string) => string}
 */
export function absolute({ cwd, home }, name) {
  name = slashed(name)
  if (name === '~' || name.startsWith('~/')) name = slashed(home ?? '') + name.slice(1)
  else if (!isAbsolute(name)) name = `${slashed(cwd ?? '')}/${name}`
  else if (DRIVE.test(slashed(cwd ?? ''))) name = name.replace(GIT_BASH_DRIVE, '$1:/')
  return DRIVE.test(name) ? name.slice(0, 2).toUpperCase() + cleaned(name.slice(2)) : cleaned(name)
}

/**
 * Gives a path from the project's root, or whole when it lies outside.
 * @type {(folders: Folders, name: string) => string}
 */
export function fromRoot(folders, name) {
  const file = absolute(folders, name)
  const root = absolute(folders, folders.root ?? '')
  return isWithin(folders, root, file)
    ? joined('.', file.split('/').slice(withoutSuffix(root, '/').split('/').length).join('/'))
    : file
}

/** @type {(folders: Folders, dir: string, file: string) => boolean} */
export const isWithin = (folders, dir, file) => pathFrom(folders, dir, file) !== undefined

/** @type {(folders: Folders, file: string) => boolean} */
export const ignoresCase = ({ home }, file) =>
  home?.startsWith('/Users/') || /^(?:[a-z]:|\/(?:Users|Volumes)\/)/i.test(file) || /^\/mnt\/[a-z]\//.test(file)

/**
 * Gives a file from a folder that it is in, in small letters where case is ignored.
 * @type {(folders: Folders, dir: string, file: string) => string | undefined}
 */
export function pathFrom(folders, dir, file) {
  if (ignoresCase(folders, file)) [dir, file] = [toLower(dir), toLower(file)]
  const prefix = `${withoutSuffix(dir, '/')}/`
  return `${file}/`.startsWith(prefix) ? file.slice(prefix.length) : undefined
}
