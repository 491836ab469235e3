import { byteLength } from '../internal/js/lib/strings.js'
import { copyFromPack, copyIntoPack, readCopies } from './copies.js'
import { linesOfListing, pathIn, textOfListing } from './listing.js'
import { FEW_PATHS } from './scan.js'

/** GNU's tar would otherwise store a file's second name as a link to its first. */
const TAR_FLAGS = { gnu: '--hard-dereference', bsd: '', none: '' }

const LIST_READABLE = 'for name; do if [ -r "/$name" ] || [ -L "/$name" ]; then printf "/%s//\\n" "$name"; fi; done'

/** @type {(lines: string[]) => string} */
const memberNames = (lines) => lines.map((line) => `${pathIn(line).slice(1)}\0`).join('')

/**
 * Gives the pack of each line of a listing that has a copy. It is read again when another session has changed it.
 * @type {(project: BackupProject) => Promise<Map<string, string>>}
 */
export async function readIndex(project) {
  const { store, dir, index } = project
  if ((await store.tools()) === 'none') return readCopies(project)
  const size = (await store.disk.stat(`${dir}/packs/index`))?.size ?? 0
  if (size === index.size) return index.packs
  const packs = new Map()
  linesOfListing(size > 0 ? await store.disk.read(`${dir}/packs/index`) : '').forEach((line) => {
    const end = line.indexOf(' ')
    if (end > 0) packs.set(line.slice(end + 1), line.slice(0, end))
  })
  project.index = { size, packs }
  return packs
}

/**
 * Copies the files of some lines into a new pack, and adds them to the index. It leaves out those that cannot be read.
 * @type {(project: BackupProject, lines: string[]) => Promise<void>}
 */
export async function packFiles(project, lines) {
  const { store, dir, index } = project
  if (lines.length === 0) return
  if ((await store.tools()) === 'none') return copyIntoPack(project, lines)
  const id = store.newId()
  const args = [`${dir}/packs`, `${dir}/packs/${id}.tar`]
  const create = `unset TAR_OPTIONS; [ -d "$1" ] || mkdir -p "$1"; tar -c -f "$2" -C / --format=pax --no-recursion ${TAR_FLAGS[await store.tools()]} --null -T -`
  // The first line is empty, to close one that a kill has cut short.
  const entries = () => textOfListing(['', ...lines.map((line) => `${id} ${line}`)])
  try {
    // A few entries go along as an argument, which spares a program.
    let isIndexed = lines.length <= FEW_PATHS
    await store
      .must(`${create}; printf %s "$3" >> "$1/index"`, [...args, isIndexed ? entries() : ''], memberNames(lines))
      .catch(async (error) => {
        // A pack that lacks a file can still be read to its end, unlike one that did not fit on the disk.
        const readable = await store
          .must(`[ -s "$2" ]; tar -t -f "$2" > /dev/null; xargs -0 sh -c '${LIST_READABLE}' sh`, args, memberNames(lines))
          .catch(() => Promise.reject(error))
        if (/space|quota/i.test(error.message)) throw error
        const packed = new Set(linesOfListing(readable))
        lines = lines.filter((line) => packed.has(pathIn(line)))
        isIndexed = false
      })
    const added = entries()
    if (!isIndexed) await store.must('cat >> "$1/index"', args, added)
    store.touched.set(`${dir}/packs/${id}`, Date.now())
    index.size += byteLength(added)
    lines.forEach((line) => index.packs.set(line, id))
  } catch (error) {
    await store.disk.sh('rm -f "$2"', args)
    throw error
  }
}

/**
 * Writes some members of a pack to their places. tar removes what is there first, and so never writes through a link.
 * @type {(project: BackupProject, pack: string, paths: string[]) => Promise<unknown>}
 */
export async function unpackFiles(project, pack, paths) {
  const { store, dir } = project
  if ((await store.tools()) === 'none') return copyFromPack(project, pack, paths)
  // BSD's tar takes each name for a pattern.
  const isBSD = (await store.tools()) === 'bsd'
  const names = paths.map((path) => `${isBSD ? path.slice(1).replace(/[*?[\\]/g, '\\$&') : path.slice(1)}\0`)
  return store.disk.sh('unset TAR_OPTIONS; tar -x -p -f "$1" -C / --null -T -', [`${dir}/packs/${pack}.tar`], names.join(''))
}
