import { baseOf, dirOf, joined } from '../js/lib/path.js'
import { toLower } from '../js/lib/strings.js'
import { limits } from '../js/tables.js'
import { DELETE, READ, TOP } from '../paths/file.js'
import { globsRuleOut, likelyNames, matchGlobs, mayMatch, needTops } from '../paths/glob.js'
import { absolute, isWithin } from '../paths/paths.js'
import { expandWildcard, listFolder } from './wildcards.js'

/** The disk at one moment. It asks each question once. */
export class Workspace {
  looks = 0
  searchesAll = false
  /** @type {Map<string, FileInfo | undefined>} */
  infos = new Map()
  /** @type {Map<string, FileEntry[]>} */
  lists = new Map()
  /** @type {Map<string, FileEntry[]>} The answers to questions that have been asked side by side. */
  listedAhead = new Map()
  /** @type {Map<string, string>} */
  heads = new Map()

  /** @param {Task} task @param {Folders} folders */
  constructor(task, folders) {
    this.task = task
    this.folders = folders
  }

  /** @param {string} name */
  abs(name) {
    return absolute(this.folders, name)
  }

  /** @param {string} op @param {string} path */
  async look(op, path) {
    // What cannot be looked at counts as not there.
    if (++this.looks > limits.MaxLooks) return undefined
    return (op === 'list' && this.listedAhead.get(path)) || ((await this.task.call(op, { path }).catch(() => null)) ?? undefined)
  }

  /** @param {string} name */
  async stat(name) {
    if (!this.infos.has(name)) this.infos.set(name, await this.look('stat', name))
    return this.infos.get(name)
  }

  /**
   * Looks at several files at once, as each question to the host takes time, and then at the folders of those that are not there.
   * @param {string[]} names
   */
  async statAll(names) {
    const { task, infos } = this
    const paths = [...new Set(names.filter((name) => !infos.has(name)))].slice(0, Math.max(limits.MaxLooks - this.looks, 0))
    const ask = (/** @type {AbortSignal} */ signal) =>
      paths.map((path) => task.perform('stat', { path }, signal).catch(() => null))
    const answers = paths.length > 0 ? await task.wait((signal) => Promise.all(ask(signal))) : []
    this.looks += paths.length
    paths.forEach((path, i) => infos.set(path, answers[i] ?? undefined))
    const missing = names.filter((name) => infos.has(name) && !infos.get(name)?.realPath && name !== this.parentOf(name))
    if (missing.length > 0) await this.statAll([...new Set(missing.map((name) => this.parentOf(name)))])
  }

  /** @param {string} name */
  parentOf(name) {
    return this.abs(`${name}/..`)
  }

  /** @param {string} name */
  async isFolder(name) {
    return (await this.stat(name))?.kind === 'dir'
  }

  /** @param {string} name */
  async folderOf(name) {
    return (await this.isFolder(name)) ? name : this.parentOf(name)
  }

  /**
   * Follows links, also for a file that is not there yet.
   * @param {string} name @returns {Promise<string>}
   */
  async realPath(name) {
    await this.statAll([name])
    return this.knownRealPath(name)
  }

  /**
   * It is realPath for a file that statAll has looked at.
   * @param {string} name @returns {string}
   */
  knownRealPath(name) {
    const real = this.infos.get(name)?.realPath
    if (real) return real === name ? name : this.abs(real)
    const parent = this.parentOf(name)
    return parent !== name && this.infos.has(parent) ? joined(this.knownRealPath(parent), baseOf(name)) : name
  }

  /**
   * Follows the links that lead to a file, but not the file itself.
   * @param {string} name
   */
  async placeOf(name) {
    return joined(await this.realPath(this.parentOf(name)), baseOf(name))
  }

  /** @param {string} name */
  async isLink(name) {
    // A file that is where its path says has no link on the way to it.
    if (!(await this.stat(name)) || name === this.knownRealPath(name) || name === this.parentOf(name)) return false
    return toLower(await this.realPath(name)) !== toLower(await this.placeOf(name))
  }

  /**
   * Gives the top of the git work tree around a folder, or "".
   * @param {string} dir
   */
  async top(dir) {
    for (; !(await this.stat(joined(dir, '.git'))); dir = this.parentOf(dir)) {
      if (dir === this.parentOf(dir) || this.looks >= limits.MaxLooks) return ''
    }
    return dir
  }

  /**
   * Makes a path absolute that may have a TOP in it.
   * @param {string} name
   */
  async locate(name) {
    const at = `/${name}/`.lastIndexOf(`/${TOP}/`)
    if (at < 0) return this.abs(name)
    const dir = this.abs(`/${name.slice(0, at)}`.replaceAll(`/${TOP}/`, '/./').slice(1))
    return this.abs(((await this.top(dir)) || dir) + name.slice(at + TOP.length))
  }
}

/**
 * Finds the files that a call's names stand for.
 * @type {(w: Workspace, named: NamedFile[]) => Promise<TouchedFile[]>}
 */
export async function resolveFiles(w, named) {
  await w.statAll(
    named.filter(({ path, hasWildcard }) => !hasWildcard && !path.includes(`${TOP}/`)).map(({ path }) => w.abs(path)),
  )
  const files = new Map()
  for (const n of named) {
    const { access, index = 0 } = n
    const found = await resolveFile(w, n)
    await w.statAll(found.map(({ path }) => path))
    // A wildcard may stand for thousands, so this waits only where a link may be deleted.
    for (let i = 0, next; (next = found[i]); i++) {
      const { path, isText = false, isEmptied = false } = next
      const real = w.knownRealPath(path)
      const isLink =
        real !== path && Boolean(access & DELETE) && !n.followsLink && !isText && !isEmptied && (await w.isLink(path))
      const searched = toLower(real === path ? path : `${path}\n${isLink ? await w.placeOf(path) : real}`)
      const file = { path, access, index, isText, isLink, isEmptied, searched, isRemoved: removesFolder(w, path, access) }
      files.set(`${access} ${index} ${isText} ${isLink} ${isEmptied} ${path}`, file)
    }
  }
  return Array.from(files.values())
}

/**
 * Reports whether a file that has been looked at is deleted or moved away, and may be a folder.
 * @type {(w: Workspace, path: string, access: number) => boolean}
 */
function removesFolder(w, path, access) {
  const info = w.infos.get(path)
  return Boolean(access & DELETE) && (!info || info.kind === 'dir')
}

/** It matches the end of a wildcard that takes in all of a folder. */
const ALL_CONTENTS = /(^|\/)(?:\*\*\/)?\*+\/?$/

/** @type {(w: Workspace, named: NamedFile) => Promise<{ path: string, isText?: boolean, isEmptied?: boolean }[]>} */
async function resolveFile(w, { path: written, name: inside, hasWildcard, access, followsLink, isMishap, missing }) {
  let path = await w.locate(written)
  if (inside && (await w.isFolder(path))) path = joined(path, inside)
  if (missing === written) missing = path
  if ((missing && (await w.stat(await w.locate(missing)))) || (isMishap && !hasWildcard && !(await w.stat(path)))) return []
  if (!hasWildcard) return followsLink && (await w.isLink(path)) ? [{ path }, { path: await w.realPath(path) }] : [{ path }]
  const found = await expandWildcard(w, written)
  if (isMishap && found.length === 0) return []
  /** @type {{ path: string, isText?: boolean, isEmptied?: boolean }[]} */
  const files = []
  if (access & DELETE && ALL_CONTENTS.test(written))
    files.push({ path: await w.locate(written.replace(ALL_CONTENTS, '$1.')), isEmptied: true })
  // The search for a ** may have stopped short.
  files.push({ path, isText: found.length > 0 && !written.includes('**') })
  // The text .env* is meant to take in .env.
  const bare = baseOf(path).replaceAll('*', '')
  if (/[^.?]/.test(bare)) files.push({ path: joined(dirOf(path), bare), isText: true })
  return files.concat(found.map((name) => ({ path: name })))
}

/**
 * Applies the globs' prefilters to the files' paths and to where they really are, which takes none of the project's folders.
 * @type {(globs: Glob[], files: TouchedFile[]) => TouchedFile[]}
 */
export function filesNotRuledOut(globs, files) {
  // One search through all the paths spares most globs a search through each.
  const all = files.map(({ searched }) => searched).join('\n')
  const likely = globs.filter((glob, i) => i === 0 || mayMatch(glob, all))
  if (globsRuleOut(likely, all)) return files.filter(({ isRemoved }) => isRemoved)
  return files.filter(({ searched, isRemoved }) => isRemoved || !globsRuleOut(likely, searched))
}

/**
 * Reports whether globs name a file, as it is given or where it really is.
 * @type {(w: Workspace, globs: Glob[], file: { path: string, access: number, isLink?: boolean, isEmptied?: boolean }) => Promise<boolean>}
 */
export async function matchesFile(w, globs, { path, access, isLink, isEmptied }) {
  for (const target of await targetsOf(w, globs, path, isLink)) {
    target.isFolder = await w.isFolder(path)
    target.isRemoved = removesFolder(w, path, access)
    if (globsRuleOut(globs, toLower(target.path), target.isRemoved)) continue
    if (needTops(globs)) target.tree = await w.top(isLink ? w.parentOf(target.path) : await w.folderOf(target.path))
    if (matchGlobs(globs, target, w.folders)) return true
  }
  // A glob without a slash, such as Contracts, leads into no folder, so it is tried on what a deleted folder holds.
  // A folder that is also read is being moved, and its files keep their names.
  if ((access & (DELETE | READ)) !== DELETE || isLink || isEmptied) return false
  const inside = (await listFolder(w, path)).map(({ name }) => name)
  return likelyNames(globs, inside).some((name) => matchGlobs(globs, { path: joined(path, name) }, w.folders))
}

/**
 * It is matchesFile for an approval: the file must be among the globs however it is looked at, and in this project.
 * @type {(w: Workspace, globs: Glob[], file: TouchedFile) => Promise<boolean>}
 */
export const coversFile = async (w, globs, { path, isLink }) =>
  (await targetsOf(w, globs, path, isLink)).every((target) => matchGlobs(globs, target, w.folders))

/** @type {(w: Workspace, globs: Glob[], path: string, isLink?: boolean) => Promise<Target[]>} */
async function targetsOf(w, globs, path, isLink) {
  const actual = await (isLink ? w.placeOf(path) : w.realPath(path))
  if (actual === path) return [{ path }]
  const root = await w.realPath(w.abs(w.folders.root ?? ''))
  if (!needTops(globs) || !isWithin(w.folders, root, actual)) return [{ path }, { path: actual }]
  const rest = actual.slice(root.length)
  return [
    { path, root: path.endsWith(rest) ? path.slice(0, path.length - rest.length) : '' },
    { path: actual, root },
  ]
}
