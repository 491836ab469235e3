// How a plugin comes by a listing.
import { linesOfListing, pathIn } from './listing.js'

/** So many paths fit on a command line. */
export const FEW_PATHS = 50

/** A folder with so many lines is remembered, and from then on searched for changes. */
const MANY_LINES = 10_000

/** These are the arguments with which find prints a line. */
const PRINT_LINE = {
  gnu: `\\( -type d -printf '%M 0 0 0 %p//\\n' -o \\( -type f -o -type l \\) -printf '%M %s %T@ %C@ %p//\\n' \\)`,
  bsd: `\\( -type d -exec stat -f '%Sp 0 0 0 %N//' {} + -o \\( -type f -o -type l \\) -exec stat -f '%Sp %z %.9Fm0 %.9Fc0 %N//' {} + \\)`,
}

/**
 * Runs find on any number of paths.
 * @type {(store: BackupStore, paths: string[], expression: string, most?: number) => Promise<string[]>}
 */
async function runFind({ disk }, paths, expression, most) {
  if (paths.length === 0) return []
  const find = `exec find "$@" ${expression}`
  const end = ` 2> /dev/null${most ? ` | head -n ${most + 1}` : ''}`
  const { out } = await (paths.length <= FEW_PATHS
    ? disk.sh(find + end, paths)
    : disk.sh(`xargs -0 sh -c "$1" sh${end}`, [find], paths.join('\0')))
  return linesOfListing(out)
}

/** @type {(path: string, entry: DiskEntry) => string} */
function lineOfEntry(path, { kind, isLink, size, mtimeMs = 0 }) {
  if (kind === 'dir' && !isLink) return `drwxrwxrwx 0 0 0 ${path}`
  const time = `${(Math.floor(mtimeMs) / 1000).toFixed(3)}0000000`
  return isLink ? `lrw-rw-rw- 0 0 0 ${path}` : `-rw-rw-rw- ${size} ${time} ${time} ${path}`
}

/**
 * Lists some paths themselves. Without tools, a state has only a size and a time, as in Go on Windows.
 * @type {(store: BackupStore, tools: Tools, paths: string[]) => Promise<string[]>}
 */
export async function listPaths(store, tools, paths) {
  if (tools !== 'none') return runFind(store, paths, `-prune ${PRINT_LINE[tools]}`)
  const entries = await Promise.all(paths.map((path) => store.disk.stat(path)))
  return entries.flatMap((entry, i) => (entry ? lineOfEntry(String(paths[i]), entry) : []))
}

/**
 * Lists a folder and all that is beneath it, unless that is more than most.
 * @type {(store: BackupStore, tools: Tools, place: WatchedPlace, most: number) => Promise<string[] | undefined>}
 */
export async function listTree(store, tools, { path, skip = [] }, most) {
  const pruning = skip.length > 0 ? `-type d \\( -name ${skip.join(' -o -name ')} \\) -prune -o` : ''
  const known = store.trees.get(path + pruning)
  const lines = await (known
    ? known.list(most)
    : tools === 'none'
      ? walkTree(store.disk, path, skip, most)
      : runFind(store, [path], `${pruning.replace('-prune', '! -samefile "$1" -prune')} ${PRINT_LINE[tools]}`, most))
  if (lines.length > most) store.trees.delete(path + pruning)
  else if (!known && tools === 'gnu' && lines.length >= MANY_LINES)
    store.trees.set(path + pruning, new LargeTree(store, path, pruning))
  return lines.length > most ? undefined : lines
}

/** @type {(disk: Disk, root: string, skip: string[], most: number) => Promise<string[]>} */
async function walkTree(disk, root, skip, most) {
  const lines = [lineOfEntry(root, { kind: 'dir' })]
  for (const folders = [root]; folders.length > 0 && lines.length <= most;) {
    const dirs = folders.splice(0, 64)
    const lists = await Promise.all(dirs.map((dir) => disk.list(dir)))
    lists.forEach((entries, i) =>
      entries.forEach((entry) => {
        if (entry.kind === 'dir' && skip.includes(entry.name)) return
        lines.push(lineOfEntry(`${dirs[i]}/${entry.name}`, entry))
        if (entry.kind === 'dir') folders.push(`${dirs[i]}/${entry.name}`)
      }),
    )
  }
  return lines
}

/** So many programs search a large folder side by side. */
const SEARCHERS = 4

/**
 * @typedef {{ path: string, inode: string, lines?: string[], beneath: KnownFolder[] }} KnownFolder
 */

/** Lists a large folder by asking GNU's find what has changed, as printing and reading all lines takes longer than the search. */
export class LargeTree {
  /** @type {Map<string, KnownFolder>} */
  folders = new Map()
  /** The latest time of change in the lines. It is by the clock of the disk, which may be another computer's. */
  latest = 0
  /** All that has changed before this moment is in the lines. */
  since = 0

  /** @param {BackupStore} store @param {string} root @param {string} pruning */
  constructor(store, root, pruning) {
    this.store = store
    this.root = root
    this.pruning = pruning
  }

  /** @param {number} most */
  async list(most) {
    const began = Date.now() / 1000
    const own = listPaths(this.store, 'gnu', [this.root])
    const top = this.folders.get(this.root) ?? { path: this.root, inode: '', beneath: [] }
    if (top.lines) await this.read(await this.changedFolders(top), '-maxdepth 1', most)
    let all = this.inOrder(top)
    const unread = all.filter(({ lines }) => !lines)
    if (unread.length > 0) all = await this.read(unread, '', most).then(() => this.inOrder(top))
    this.since = Math.min(began - 2, this.latest - 0.1)
    return (await own).concat(...all.map(({ lines = [] }) => lines))
  }

  /** @param {KnownFolder} top */
  inOrder(top) {
    const all = [top]
    for (let i = 0; i < all.length; i++) all[i]?.beneath.forEach((folder) => all.push(folder))
    return all
  }

  /** Gives the known folders whose lines may have changed. @param {KnownFolder} top */
  async changedFolders(top) {
    const search = `${this.pruning} -newerct @${this.since} -printf '%h//\\n%p//\\n'`
    const lower = top.beneath.flatMap(({ beneath }) => beneath.map(({ path }) => path))
    const shares = Array.from({ length: SEARCHERS }, (_, n) => lower.filter((_path, i) => i % SEARCHERS === n))
    const found = await Promise.all([
      runFind(this.store, [this.root], `-mindepth 1 -maxdepth 2 ${search}`),
      ...shares.map((paths) => runFind(this.store, paths, `-mindepth 1 ${search}`)),
    ])
    return [...new Set([this.root, ...found.flat()])].flatMap((path) => this.folders.get(path) ?? [])
  }

  /**
   * Reads the lines of some folders. One in them with another inode has been moved there, and nothing is known of what it holds.
   * @param {KnownFolder[]} some @param {string} depth @param {number} most
   */
  async read(some, depth, most) {
    const print = PRINT_LINE.gnu.replace('0 0 0', '0 0 %i')
    const paths = some.map(({ path }) => path)
    const lines = await runFind(this.store, paths, `-mindepth 1 ${depth} ${this.pruning} ${print}`, most)
    const known = new Map(some.flatMap(({ beneath }) => beneath).map((folder) => [`${folder.inode} ${folder.path}`, folder]))
    some.forEach((folder) => this.folders.set(folder.path, Object.assign(folder, { lines: [], beneath: [] })))
    lines.forEach((line) => {
      const [mode = '', , , last = ''] = line.split(' ', 4)
      const path = pathIn(line)
      const above = this.folders.get(path.slice(0, path.lastIndexOf('/')))
      if (mode[0] !== 'd') {
        this.latest = Math.max(this.latest, Number(last))
        return above?.lines?.push(line)
      }
      const folder = known.get(`${last} ${path}`) ?? { path, inode: last, lines: depth ? undefined : [], beneath: [] }
      if (folder.lines) this.folders.set(path, folder)
      above?.beneath.push(folder)
      return above?.lines?.push(`${mode} 0 0 0 ${path}`)
    })
  }
}
