import { baseOf, dirOf, joined } from '../js/lib/path.js'
import { toLower } from '../js/lib/strings.js'
import { DELETE, TOP } from '../paths/file.js'
import { matchGlobs, needTops } from '../paths/glob.js'
import { absolute, isWithin } from '../paths/paths.js'
import { expandWildcard } from './wildcards.js'

/** Past so many questions to the host, files are judged by their paths alone. */
export const MAX_LOOKS = 2000

/** The disk at one moment. It asks each question once. */
export class Workspace {
  looks = 0
  searchesAll = false
  /** @type {Map<string, FileInfo | undefined>} */
  infos = new Map()
  /** @type {Map<string, FileEntry[]>} */
  lists = new Map()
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
    return ++this.looks > MAX_LOOKS ? undefined : ((await this.task.call(op, { path }).catch(() => null)) ?? undefined)
  }

  /** @param {string} name */
  async stat(name) {
    if (!this.infos.has(name)) this.infos.set(name, await this.look('stat', name))
    return this.infos.get(name)
  }

  /** @param {string} name */
  async isFolder(name) {
    return (await this.stat(name))?.kind === 'dir'
  }

  /** @param {string} name */
  async folderOf(name) {
    return (await this.isFolder(name)) ? name : this.abs(`${name}/..`)
  }

  /**
   * Follows links, also for a file that is not there yet.
   * @param {string} name @returns {Promise<string>}
   */
  async realPath(name) {
    const real = (await this.stat(name))?.realPath
    if (real) return this.abs(real)
    const parent = this.abs(`${name}/..`)
    return parent !== name && this.looks < MAX_LOOKS ? joined(await this.realPath(parent), baseOf(name)) : name
  }

  /**
   * Follows the links that lead to a file, but not the file itself.
   * @param {string} name
   */
  async placeOf(name) {
    return joined(await this.realPath(this.abs(`${name}/..`)), baseOf(name))
  }

  /** @param {string} name */
  async isLink(name) {
    if (!(await this.stat(name)) || name === this.abs(`${name}/..`)) return false
    return toLower(await this.realPath(name)) !== toLower(await this.placeOf(name))
  }

  /**
   * Gives the top of the git work tree around a folder, or "".
   * @param {string} dir
   */
  async top(dir) {
    for (; !(await this.stat(joined(dir, '.git'))); dir = this.abs(`${dir}/..`)) {
      if (dir === this.abs(`${dir}/..`) || this.looks >= MAX_LOOKS) return ''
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
  const files = new Map()
  for (const n of named) {
    const { access, index = 0 } = n
    for (const { path, isText = false, isEmptied = false } of await resolveFile(w, n)) {
      const isLink = Boolean(access & DELETE) && !n.followsLink && !isText && !isEmptied && (await w.isLink(path))
      files.set(`${access} ${index} ${isText} ${isLink} ${isEmptied} ${path}`, { path, access, index, isText, isLink, isEmptied })
    }
  }
  return [...files.values()]
}

/** It matches the end of a wildcard that takes in all of a folder. */
const ALL_CONTENTS = /(^|\/)(?:\*\*\/)?\*+\/?$/

/** @type {(w: Workspace, named: NamedFile) => Promise<{ path: string, isText?: boolean, isEmptied?: boolean }[]>} */
async function resolveFile(w, { path: written, name: inside, hasWildcard, access, followsLink, isMishap, missing }) {
  let path = await w.locate(written)
  if (inside && (await w.isFolder(path))) path = joined(path, inside)
  if ((missing && (await w.stat(await w.locate(missing)))) || (isMishap && !hasWildcard && !(await w.stat(path)))) return []
  if (!hasWildcard) return followsLink && (await w.isLink(path)) ? [{ path }, { path: await w.realPath(path) }] : [{ path }]
  const found = await expandWildcard(w, written)
  if (isMishap && found.length === 0) return []
  const files = []
  if (access & DELETE && ALL_CONTENTS.test(written))
    files.push({ path: await w.locate(written.replace(ALL_CONTENTS, '$1.')), isEmptied: true })
  // The search for a ** may have stopped short.
  files.push({ path, isText: found.length > 0 && !written.includes('**') })
  // The text .env* is meant to take in .env.
  const bare = baseOf(path).replaceAll('*', '')
  if (/[^.?]/.test(bare)) files.push({ path: joined(dirOf(path), bare), isText: true })
  return [...files, ...found.map((name) => ({ path: name }))]
}

/**
 * Reports whether globs name a file, as it is given or where it really is.
 * @type {(w: Workspace, globs: Glob[], file: { path: string, access: number, isLink?: boolean }) => Promise<boolean>}
 */
export async function matchesFile(w, globs, { path, access, isLink }) {
  for (const target of await targetsOf(w, globs, path, isLink)) {
    if (needTops(globs)) target.tree = await w.top(isLink ? w.abs(`${target.path}/..`) : await w.folderOf(target.path))
    target.isFolder = await w.isFolder(path)
    target.isRemoved = Boolean(access & DELETE) && (target.isFolder || !(await w.stat(path)))
    if (matchGlobs(globs, target, w.folders)) return true
  }
  return false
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
