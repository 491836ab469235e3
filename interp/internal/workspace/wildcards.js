import { fitsGlob, isValidGlob } from '../js/lib/doublestar.js'
import { joined } from '../js/lib/path.js'
import { compareText, toLower } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { ignoresCase } from '../paths/paths.js'

/**
 * Lists the files that a wildcard stands for, as a shell would.
 * @type {(w: Workspace, wildcard: string) => Promise<string[]>}
 */
export async function expandWildcard(w, wildcard) {
  const start = wildcard.slice(0, Math.max(wildcard.search(/[*?[{]/), 0)).lastIndexOf('/') + 1
  return expandFrom(w, await w.locate(`${wildcard.slice(0, start)}.`), wildcard.slice(start))
}

/** @type {(w: Workspace, start: string, wildcard: string) => Promise<string[]>} */
export async function expandFrom(w, start, wildcard) {
  let found = [start]
  for (const part of wildcard.split('/')) {
    const next = []
    for (const dir of found) next.push(await matchingIn(w, dir, part))
    found = next.flat()
  }
  return found
}

/**
 * It is joined for a clean folder and a name in its listing, of which there may be thousands.
 * @type {(dir: string, name: string) => string}
 */
const entryIn = (dir, name) => (dir.endsWith('/') ? dir + name : `${dir}/${name}`)

/** @type {(w: Workspace, dir: string, part: string) => Promise<string[]>} */
async function matchingIn(w, dir, part) {
  if (part === '' || part === '.' || part === '..') return [w.abs(`${dir}/${part}`)]
  if (part === '**') return foldersUnder(w, dir)
  const fold = ignoresCase(w.folders, dir) ? toLower : String
  const glob = isValidGlob(part) && part.split('{').length < 10 && fold(part)
  const isMatch = (/** @type {string} */ name) => glob && !(name[0] === '.' && /^[*?[]/.test(part)) && fitsGlob(glob, fold(name))
  return (await listFolder(w, dir)).filter(({ name }) => name === part || isMatch(name)).map(({ name }) => entryIn(dir, name))
}

/** @type {(w: Workspace, dir: string) => Promise<string[]>} */
async function foldersUnder(w, dir) {
  const folders = [dir]
  for (const folder of folders) {
    if (!w.searchesAll && w.lists.size >= limits.MaxFoldersSearched) break
    for (const { name, kind } of await listFolder(w, folder)) {
      if (kind === 'dir' && name !== '.git' && name !== 'node_modules') folders.push(joined(folder, name))
    }
  }
  return folders.filter((folder) => w.lists.has(folder))
}

/**
 * It also answers what stat would be asked of the entries.
 * @type {(w: Workspace, dir: string) => Promise<FileEntry[]>}
 */
export async function listFolder(w, dir) {
  if (w.lists.has(dir) || !(await w.isFolder(dir))) return w.lists.get(dir) ?? []
  /** @type {FileEntry[]} */
  const entries = [...((await w.look('list', dir)) ?? [])].sort((a, b) => compareText(a.name, b.name))
  w.lists.set(dir, entries)
  if (!entries.some(({ name }) => name === '.git')) w.infos.set(joined(dir, '.git'), undefined)
  const real = await w.realPath(dir)
  entries.forEach(({ name, kind, isLink }) => isLink || w.infos.set(entryIn(dir, name), { realPath: entryIn(real, name), kind }))
  return entries
}

/**
 * Lists the files that a wildcard stands for, without folders. It fails where it would miss some.
 * @type {(w: Workspace, wildcard: string) => Promise<string[]>}
 */
export async function filesFitting(w, wildcard) {
  w.searchesAll = true
  const named = /[*?[{]/.test(wildcard) ? await expandWildcard(w, wildcard.replace(/\*\*$/, '**/*')) : [await w.locate(wildcard)]
  const found = new Set()
  for (const name of named) if ((await w.stat(name)) && !(await w.isFolder(name))) found.add(name)
  if (w.looks > limits.MaxLooks) throw new Error(messages.TooManyLooks(limits.MaxLooks))
  return [...found].sort(compareText)
}
