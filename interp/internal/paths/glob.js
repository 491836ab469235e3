import { prefilterRulesOut, readPrefilter } from '../../lang/prefilter.js'
import { fieldOf } from '../../lang/value.js'
import { GLOB_PREFILTERS, messages } from '../js/tables.js'
import { fitsGlob, isValidGlob } from '../js/lib/doublestar.js'
import { cleaned, dirOf } from '../js/lib/path.js'
import { toLower, trimSpace, withoutPrefix, withoutSuffix } from '../js/lib/strings.js'
import { absolute, DRIVE, ignoresCase, inOneForm, isWithin, pathFrom, slashed } from './paths.js'

/** @type {(text: string) => Glob} */
export function compileGlob(text) {
  const whole = slashed(trimSpace(text))
  const written = withoutPrefix(whole, '!')
  let pattern = withoutSuffix(inOneForm(trimSpace(written)), '/')
  const anywhere = (!pattern.includes('/') && pattern !== '~' && pattern !== '.') || pattern.startsWith('**/')
  if (anywhere) pattern = `**/${withoutPrefix(pattern, '**/')}`
  if (pattern === '**/') throw new Error(messages.NoFile)
  if (pattern.split('{').length > 9 || !isValidGlob(pattern)) throw new Error(messages.UnpairedBrackets)
  if (/^\^|\$$|\|/.test(written) || text.includes('.*\\.')) throw new Error(messages.GlobIsRegexp)
  const neededWords = fieldOf(GLOB_PREFILTERS, text)
  const prefilter = neededWords && readPrefilter([neededWords])
  const startsAtTop = !anywhere && pattern.includes('/') && !/^(?:~|\.\.)\//.test(pattern)
  return { pattern, anywhere, prefilter, startsAtTop, excludes: whole !== written }
}

/** @type {(globs: Glob[]) => boolean} */
export const needTops = (globs) => globs.some((glob) => glob.startsAtTop || glob.pattern === '.')

/**
 * It holds for anything that is removed, as the glob may name something inside that. searched is a path in small letters.
 * @type {(glob: Glob, searched: string, isRemoved?: boolean) => boolean}
 */
export const mayMatch = ({ prefilter }, searched, isRemoved) => isRemoved || !prefilter || !prefilterRulesOut(prefilter, searched)

/**
 * Reports whether the prefilters show that a path is not among the globs.
 * @type {(globs: Glob[], searched: string, isRemoved?: boolean) => boolean}
 */
export const globsRuleOut = (globs, searched, isRemoved) =>
  !globs[0]?.excludes && !globs.some((glob) => !glob.excludes && mayMatch(glob, searched, isRemoved))

/**
 * Keeps the names that the prefilters of the globs without a slash do not rule out.
 * @type {(globs: Glob[], names: string[]) => string[]}
 */
export function likelyNames(globs, names) {
  // One search through all the names spares most globs a search through each.
  const all = toLower(names.join('\n'))
  const likely = globs.filter((glob) => !glob.excludes && glob.anywhere && mayMatch(glob, all))
  return likely.length === 0 ? [] : names.filter((name) => !globsRuleOut(likely, toLower(name)))
}

/**
 * The last glob that matches decides. A list that starts by excluding starts from every file.
 * @type {(globs: Glob[], target: Target, folders: Folders) => boolean}
 */
export function matchGlobs(globs, target, folders) {
  const lowered = toLower(target.path)
  const decisive = globs.findLast((glob) => mayMatch(glob, lowered, target.isRemoved) && matchesGlob(glob, target, folders))
  return decisive ? !decisive.excludes : (globs[0]?.excludes ?? false)
}

/** @type {(glob: Glob, target: Target, folders: Folders) => boolean} */
function matchesGlob(glob, target, folders) {
  const { pattern } = glob
  const file = target.path
  /** @type {(dir: string, rest: string) => boolean} */
  const under = (dir, rest) => matchesUnder(glob, dir, rest, target, folders)
  if (`${pattern}/`.startsWith('~/')) return under(absolute(folders, '~'), `${pattern}/`.slice(2))
  if (DRIVE.test(pattern)) return under(pattern.slice(0, 2), pattern.slice(3))
  let inProject = false
  // Another clone that is deleted whole is none of this project's business.
  for (const given of [folders.root, folders.repo, target.root, glob.startsAtTop && target.tree !== file && target.tree]) {
    if (!given || pattern.startsWith('//')) continue
    let root = absolute(folders, given)
    let rest = cleaned(withoutPrefix(pattern, '/'))
    while (rest === '..' || rest.startsWith('../')) [root, rest] = [dirOf(root), cleaned(`./${rest.slice(2)}`)]
    if (under(root, rest)) return true
    inProject ||= isWithin(folders, root, file)
  }
  // The folders above the project do not count, and a leading slash may mean the disk's root too.
  return (
    ((glob.anywhere && !inProject) || pattern[0] === '/') &&
    under(file.slice(0, Math.max(file.indexOf('/'), 0)), pattern.replace(/^\/+/, ''))
  )
}

/**
 * Matches the target, or a folder that it is in, from dir.
 * @type {(glob: Glob, dir: string, pattern: string, target: Target, folders: Folders) => boolean}
 */
function matchesUnder(glob, dir, pattern, { path, isRemoved, isFolder }, folders) {
  const takesContents = isRemoved && !glob.excludes
  if (takesContents && !glob.anywhere && isWithin(folders, path, dir)) return true
  const name = pathFrom(folders, dir, path)
  pattern = cleaned(ignoresCase(folders, path) ? toLower(pattern) : pattern)
  if (name === undefined || pattern === '.') return name !== undefined
  if (name === '') return withoutSuffix(pattern, '/**') === '**'
  if (fitsGlob(`${withoutSuffix(pattern, '/**')}/**`, name)) return true
  for (let above = dirOf(pattern); takesContents && above !== '.' && above !== '/' && above !== '**'; above = dirOf(above)) {
    // A wildcard at the end would fit any file too.
    if ((isFolder || !above.endsWith('*')) && fitsGlob(above, name)) return true
  }
  return false
}
