import { cleaned } from '../js/lib/path.js'
import { toLower, withoutSuffix } from '../js/lib/strings.js'

export const DRIVE = /^[A-Za-z]:\//

/** @type {(name: string) => string} */
export const slashed = (name) => name.replaceAll('\\', '/').replace(/^\/\/\?\/(UNC\/)?/, (_, share) => (share ? '//' : ''))

/** @type {(name: string) => boolean} */
export const isAbsolute = (name) => slashed(name)[0] === '/' || DRIVE.test(slashed(name))

/** Git Bash writes C:\x as /c/x. */
const GIT_BASH_DRIVE = /^\/([A-Za-z])(?:\/|$)/

/**
 * Reports whether absolute needs no folders for a path.
 * @type {(name: string) => boolean}
 */
export const standsAlone = (name) => isAbsolute(name) && !GIT_BASH_DRIVE.test(slashed(name)) && !slashed(name).startsWith('//')

/**
 * Makes a path absolute and clean, with forward slashes.
 * @type {(folders: Folders, name: string) => string}
 */
export function absolute({ cwd, home }, name) {
  cwd = slashed(cwd ?? '')
  name = slashed(name)
  const isWindows = DRIVE.test(cwd) || cwd.startsWith('//')
  if (isWindows && /^[a-z]:$/i.test(name)) name += '/'
  else if (name === '~' || name.startsWith('~/')) name = slashed(home ?? '') + name.slice(1)
  else if (!isAbsolute(name)) name = `${withoutSuffix(cwd, '/')}/${name}`
  else if (isWindows) name = name.replace(GIT_BASH_DRIVE, '$1:/')
  // Windows drops dots and spaces from the end of a name.
  if (DRIVE.test(name))
    return name.slice(0, 2).toUpperCase() + cleaned(name.slice(2)).replace(/([^./ ])(?:::\$DATA|[. ]+)$/i, '$1')
  return isWindows && name.startsWith('//') ? `/${cleaned(name)}` : cleaned(name)
}

/**
 * Gives a path from the project's root, or whole when it lies outside.
 * @type {(folders: Folders, name: string) => string}
 */
export function fromRoot(folders, name) {
  const file = absolute(folders, name)
  const root = absolute(folders, folders.root ?? '')
  const rest = pathFrom(folders, root, file)
  return rest === undefined ? file : rest ? file.split('/').slice(-rest.split('/').length).join('/') : '.'
}

/** @type {(folders: Folders, dir: string, file: string) => boolean} */
export const isWithin = (folders, dir, file) => pathFrom(folders, dir, file) !== undefined

/** @type {(folders: Folders, file: string) => boolean} */
export const ignoresCase = ({ home }, file) =>
  home?.startsWith('/Users/') || /^(?:[a-z]:|\/\/|\/(?:Users|Volumes)\/)/i.test(file) || /^\/mnt\/[a-z]\//.test(file)

/**
 * Gives a file from a folder that it is in, in small letters where case is ignored.
 * @type {(folders: Folders, dir: string, file: string) => string | undefined}
 */
export function pathFrom(folders, dir, file) {
  if (ignoresCase(folders, file)) [dir, file] = [toLower(dir), toLower(file)]
  const prefix = `${withoutSuffix(inOneForm(dir), '/')}/`
  file = inOneForm(file)
  return `${file}/`.startsWith(prefix) ? file.slice(prefix.length).replace(/^\//, '') : undefined
}

/**
 * Settles what macOS has two ways to write: an accented letter, and the way to /tmp, /var and /etc.
 * @type {(name: string) => string}
 */
export const inOneForm = (name) => name.replace(/^(\/+)private\/((?:tmp|var|etc)(?:\/|$))/, '$1$2').normalize()
