import { dirOf } from '../js/lib/path.js'
import { BUILD_FILES, OUTPUT_FOLDERS, REBUILT_FOLDERS } from '../js/tables.js'
import { matchAnywhere, wildcardsOf } from '../paths/choices.js'
import { GUESS, WRITE } from '../paths/file.js'
import { fromRoot, isWithin } from '../paths/paths.js'
import { listFolder } from './wildcards.js'
import { matchesFile } from './workspace.js'

/**
 * Names the folders that are not looked into beneath the project.
 * @type {(w: Workspace) => Promise<string[]>}
 */
export async function passedOver(w) {
  const isBuilt = (await listFolder(w, w.abs(w.folders.root ?? ''))).some(({ name }) => BUILD_FILES.includes(name))
  return isBuilt ? REBUILT_FOLDERS.concat(OUTPUT_FOLDERS) : REBUILT_FOLDERS
}

/**
 * Says where a call may change what the globs name: in the files that it names, and with isOpenEnded wherever the globs lead.
 * @type {(w: Workspace, globs: Glob[], named: TouchedFile[], isOpenEnded: boolean) => Promise<WatchedPlace[]>}
 */
export async function placesToWatch(w, globs, named, isOpenEnded) {
  const root = w.abs(w.folders.root ?? '')
  /** @type {Map<string, WatchedPlace>} */
  const places = new Map()
  const add = async (/** @type {string} */ name, /** @type {string[] | undefined} */ skip) => {
    // A link is watched, and so is what it leads to.
    for (const path of [await w.placeOf(name), await w.realPath(name)])
      if (!places.has(path)) places.set(path, { path, as: name, isTree: Boolean(skip), skip })
  }
  const skip = isOpenEnded ? await passedOver(w) : []
  for (const start of isOpenEnded ? startsOf(w, globs) : []) await add(start, start === root ? skip : REBUILT_FOLDERS)
  // A folder of the project may be a link to one elsewhere, as in Dropbox.
  for (const { name } of isOpenEnded ? (await listFolder(w, root)).filter(({ isLink }) => isLink) : []) {
    const path = w.abs(`${root}/${name}`)
    if (!skip.includes(name) && (await matchesFile(w, globs, { path, access: 0 }))) await add(path, REBUILT_FOLDERS)
  }
  for (const file of named) {
    const { path, access, isText } = file
    if (isText || !(access & (WRITE | GUESS))) continue
    if (!(isOpenEnded && matchAnywhere(globs)) && !(await matchesFile(w, globs, file))) continue
    const isRebuilt =
      isWithin(w.folders, root, path) &&
      fromRoot(w.folders, path)
        .split('/')
        .some((name) => skip.includes(name))
    const info = await w.stat(path)
    if (isOpenEnded && !isRebuilt && (!info || info.kind === 'dir')) await add(path, REBUILT_FOLDERS)
    else if (info?.kind !== 'dir') await add(path, undefined)
  }
  return [...places.values()]
}

/**
 * Lists the files and folders beneath which all that the globs name lies, apart from what they match outside the project.
 * @type {(w: Workspace, globs: Glob[]) => string[]}
 */
function startsOf(w, globs) {
  const starts = wildcardsOf(globs, w.folders).map(({ dir, pattern }) => {
    const at = pattern.search(/[*?[]/)
    return w.abs(`${dir}/${at < 0 ? pattern : dirOf(`${pattern.slice(0, at)}x`)}`)
  })
  return matchAnywhere(globs) ? [w.abs(w.folders.root ?? ''), ...starts] : starts
}
