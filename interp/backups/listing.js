// A listing is a list of lines here, each a state and a path. A state is "" for what is not there.

/** It follows each path in a listing's text. A line break would not do, as a name can have one. */
export const LINE_END = '//\n'

/** It is the state after a call that did not finish, and the same as no other. */
export const UNKNOWN_STATE = '?'

/** A folder that has had so many lines is listed by several programs side by side. */
const MANY_LINES = 20_000
const LISTERS = 4

/** These are the arguments with which find prints a line. */
const PRINT_LINE = {
  gnu: `\\( -type d -printf '%M 0 0 0 %p//\\n' -o \\( -type f -o -type l \\) -printf '%M %s %T@ %C@ %p//\\n' \\)`,
  bsd: `\\( -type d -exec stat -f '%Sp 0 0 0 %N//' {} + -o \\( -type f -o -type l \\) -exec stat -f '%Sp %z %.9Fm0 %.9Fc0 %N//' {} + \\)`,
}

/** @type {(text: string) => string[]} */
export const linesOfListing = (text) => text.split(LINE_END).slice(0, -1)

/** @type {(lines: string[]) => string} */
export const textOfListing = (lines) => lines.concat('').join(LINE_END)

/** @type {(line: string) => string} */
export const stateIn = (line) => line.split(' ', 4).join(' ')

/** @type {(line: string) => string} */
export const pathIn = (line) => line.slice(stateIn(line).length + 1)

/** @type {(lines: string[]) => Map<string, string>} */
export const statesByPath = (lines) => new Map(lines.map((line) => [pathIn(line), stateIn(line)]))

/** @type {(state: string) => boolean} */
export const isFolderState = (state) => state[0] === 'd'

/**
 * It holds for a file and for a link.
 * @type {(state: string) => boolean}
 */
export const hasContent = (state) => state !== '' && state[0] !== 'd'

/** @type {(state: string) => number} */
export const sizeIn = (state) => Number(state.split(' ', 2)[1])

/**
 * Compares what a restore brings back, which the second time is not.
 * @type {(a: string, b: string) => boolean}
 */
export const isLike = (a, b) => a.split(' ', 3).join(' ') === b.split(' ', 3).join(' ')

/**
 * Runs find on any number of paths.
 * @type {(store: BackupStore, paths: string[], expression: string, most?: number) => Promise<string[]>}
 */
async function runFind({ disk }, paths, expression, most) {
  if (paths.length === 0) return []
  const script = `xargs -0 sh -c "$1" sh 2> /dev/null${most ? ` | head -n ${most + 1}` : ''}`
  return linesOfListing((await disk.sh(script, [`exec find "$@" ${expression}`], paths.join('\0'))).out)
}

/** @type {(path: string, entry: DiskEntry) => string} */
function lineOfEntry(path, { kind, isLink, size, mtimeMs, version = 0 }) {
  return kind === 'dir' && !isLink ? `d 0 0 0 ${path}` : `${isLink ? 'l' : '-'} ${size} ${mtimeMs} ${version} ${path}`
}

/**
 * Lists some paths themselves. Without tools, the states are fit only to be compared with each other.
 * @type {(store: BackupStore, tools: Tools, paths: string[]) => Promise<string[]>}
 */
export async function listPaths(store, tools, paths) {
  if (tools !== 'none') return runFind(store, paths, `-prune ${PRINT_LINE[tools]}`)
  const entries = await Promise.all(paths.map((path) => store.disk.stat(path)))
  return entries.flatMap((entry, i) => (entry ? lineOfEntry(String(paths[i]), entry) : []))
}

/**
 * Lists all that is beneath a folder, unless that is more than most.
 * @type {(store: BackupStore, tools: Tools, place: WatchedPlace, most: number) => Promise<string[] | undefined>}
 */
export async function listTree(store, tools, { path, skip = [] }, most) {
  const lines = await (tools === 'none' ? walkTree(store.disk, path, skip, most) : findTree(store, tools, path, skip, most))
  store.lengths.set(path, lines.length)
  return lines.length > most ? undefined : lines
}

/** @type {(store: BackupStore, tools: 'gnu' | 'bsd', root: string, skip: string[], most: number) => Promise<string[]>} */
async function findTree(store, tools, root, skip, most) {
  const pruning = skip.length > 0 ? `-type d \\( -name ${skip.join(' -o -name ')} \\) -prune -o` : ''
  /** @type {(paths: string[], depth?: string) => Promise<string[]>} */
  const beneath = (paths, depth = '') => runFind(store, paths, `-mindepth 1 ${depth} ${pruning} ${PRINT_LINE[tools]}`, most)
  if ((store.lengths.get(root) ?? 0) < MANY_LINES) return beneath([root])
  const upper = await beneath([root], '-maxdepth 2')
  const folders = upper
    .filter(isFolderState)
    .map(pathIn)
    .filter((path) => path.includes('/', root.length + 1))
  const shares = Array.from({ length: LISTERS }, (_, n) => beneath(folders.filter((_path, i) => i % LISTERS === n)))
  return upper.concat(...(await Promise.all(shares)))
}

/** @type {(disk: Disk, root: string, skip: string[], most: number) => Promise<string[]>} */
async function walkTree(disk, root, skip, most) {
  /** @type {string[]} */
  const lines = []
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

/**
 * Gives the lines of each listing that the other lacks. Most stand in the same order, and are passed over from both ends.
 * @type {(a: string[], b: string[]) => [string[], string[]]}
 */
export function differingLines(a, b) {
  const shorter = Math.min(a.length, b.length)
  let start = 0
  let end = 0
  while (start < shorter && a[start] === b[start]) start++
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++
  const [restOfA, restOfB] = [new Set(a.slice(start, a.length - end)), new Set(b.slice(start, b.length - end))]
  return [[...restOfA].filter((line) => !restOfB.has(line)), [...restOfB].filter((line) => !restOfA.has(line))]
}
