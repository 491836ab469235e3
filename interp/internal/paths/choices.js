import { withoutBraces } from '../js/lib/doublestar.js'
import { cut, withoutPrefix } from '../js/lib/strings.js'
import { absolute, DRIVE, isAbsolute } from './paths.js'

/**
 * Reports whether one of the globs can match in any folder.
 * @type {(globs: Glob[]) => boolean}
 */
export const matchAnywhere = (globs) => globs[0]?.excludes || globs.some(({ anywhere, excludes }) => anywhere && !excludes)

/**
 * Gives the globs that start from a folder, each as a pattern with no braces, and that folder.
 * @type {(globs: Glob[], folders: Folders) => { dir: string, pattern: string }[]}
 */
export function wildcardsOf(globs, folders) {
  const choices = globs
    .filter(({ anywhere, excludes }) => !anywhere && !excludes)
    .flatMap(({ pattern }) => withoutBraces(pattern))
  const roots = [...new Set([folders.root, folders.repo])].flatMap((root) => (root ? absolute(folders, root) : []))
  return choices.flatMap((choice) => {
    const [top, pattern = ''] = cut(choice, '/')
    if (top === '~') return { dir: absolute(folders, '~'), pattern }
    const inProject = DRIVE.test(choice) ? [] : roots.map((dir) => ({ dir, pattern: withoutPrefix(choice, '/') }))
    // A leading slash may mean the disk's root as well as the project's.
    return isAbsolute(choice) ? [{ dir: `${top}/`, pattern }, ...inProject] : inProject
  })
}
