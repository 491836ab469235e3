import { joined } from '../js/lib/path.js'
import { toLower } from '../js/lib/strings.js'
import { limits } from '../js/tables.js'
import { matchAnywhere, wildcardsOf } from '../paths/choices.js'
import { globsRuleOut, matchGlobs, mayMatch } from '../paths/glob.js'
import { isWithin } from '../paths/paths.js'
import { passedOver } from './places.js'
import { expandFrom, listFolder } from './wildcards.js'

/** So many folders are listed side by side. */
const LISTED_AT_ONCE = 32

/**
 * Lists the files that globs name, in the project and in the folders that they name, nearest first, as far as the limit of looks goes.
 * @type {(w: Workspace, globs: Glob[]) => Promise<string[]>}
 */
export async function findFiles(w, globs) {
  const root = w.abs(w.folders.root ?? '')
  const isAmong = (/** @type {string} */ path) => matchGlobs(globs, { path }, w.folders)
  const folders = matchAnywhere(globs) ? [root] : []
  const files = []
  for (const { dir, pattern } of wildcardsOf(globs, w.folders)) {
    for (const name of await expandFrom(w, dir, pattern)) {
      if (await w.isFolder(name)) folders.push(name)
      else if (isAmong(name)) files.push(name)
    }
  }
  const skip = await passedOver(w)
  for (let i = 0, dir; (dir = folders[i]) && w.looks < limits.MaxLooks; i++) {
    if (!w.lists.has(dir) && !w.listedAhead.has(dir)) await listAhead(w, folders.slice(i, i + LISTED_AT_ONCE))
    files.push(...(await findIn(w, globs, dir)))
    for (const { name } of (await listFolder(w, dir)).filter((entry) => entry.kind === 'dir')) {
      const path = joined(dir, name)
      if (!skip.includes(name) && (isWithin(w.folders, root, path) || isAmong(path))) folders.push(path)
    }
  }
  return files
}

/** @type {(w: Workspace, dirs: string[]) => Promise<void>} */
async function listAhead({ task, listedAhead }, dirs) {
  const lists = await task.wait((signal) =>
    Promise.all(dirs.map((path) => task.perform('list', { path }, signal).catch(() => null))),
  )
  dirs.forEach((dir, i) => listedAhead.set(dir, lists[i] ?? []))
}

/**
 * Lists those that stand directly in a folder.
 * @type {(w: Workspace, globs: Glob[], dir: string) => Promise<string[]>}
 */
export async function findIn(w, globs, dir) {
  const names = (await listFolder(w, dir)).filter(({ kind }) => kind !== 'dir').map(({ name }) => name)
  // One search through all the names spares most globs a search through each.
  const all = toLower(`${dir}/${names.join(`\n${dir}/`)}`)
  const likely = globs.filter((glob, i) => i === 0 || mayMatch(glob, all))
  if (globsRuleOut(likely, all)) return []
  return names.map((name) => joined(dir, name)).filter((path) => matchGlobs(likely, { path }, w.folders))
}
