import { compileGlob, matchGlobs } from '../internal/paths/glob.js'
import { listPaths } from './scan.js'

/**
 * Gives the rest of a path after a folder, with its first slash.
 * @type {(dir: string, path: string) => string | undefined}
 */
export const restBeneath = (dir, path) => (`${path}/`.startsWith(`${dir}/`) ? path.slice(dir.length) : undefined)

/**
 * Gives the path by which the globs and the call know a file.
 * @type {(places: WatchedPlace[], path: string) => string}
 */
export function knownAs(places, path) {
  const place = places.find((other) => other.as !== other.path && restBeneath(other.path, path) !== undefined)
  return place ? place.as + restBeneath(place.path, path) : path
}

/**
 * Gives the test for the files that count, which remembers its answers. Those of the store never count.
 * @type {(store: BackupStore, scope: WatchScope) => Promise<(path: string) => boolean>}
 */
export async function matcherOf(store, { globs: texts, places: all, home, root, repo }) {
  const places = all.filter((place) => place.as !== place.path)
  const key = JSON.stringify([texts, places, root])
  const known = store.matchers.get(key)
  if (known) return known
  const globs = texts.map(compileGlob)
  const own = `${await store.realPath(store.dir.replace(/\/mods\/backups$/, ''))}/mods/backups/`
  const isNamed = (/** @type {string} */ path) => matchGlobs(globs, { path }, { home, root, repo })
  const answers = new Map()
  /** @type {(path: string) => boolean} */
  const matches = (path) => answers.get(path) ?? answers.set(path, isNamed(path) || isNamed(knownAs(places, path))).get(path)
  const takesAll = texts.join() === '*'
  const counts = (/** @type {string} */ path) => !`${path}/`.startsWith(own) && (takesAll || matches(path))
  store.matchers.set(key, counts)
  return counts
}

/**
 * Lists the places, each folder among them by what tree gives. One for which it gives nothing is noted as uncovered.
 * @type {(store: BackupStore, scope: CoveredScope, tree: (place: WatchedPlace, tools: Tools) => Promise<string[] | undefined>) => Promise<string[]>}
 */
export async function listScope(store, { places, uncovered, keeps }, tree) {
  // The client looks at a few files faster than a program starts.
  const tools = keeps || places.some(({ isTree }) => isTree) ? await store.tools() : 'none'
  /** @type {string[]} */
  let all = []
  /** @type {WatchedPlace[]} */
  const listed = []
  /** @type {(place: WatchedPlace) => boolean} */
  const isListed = ({ path }) =>
    listed.some((outer) =>
      restBeneath(outer.path, path)
        ?.split('/')
        .every((name) => !outer.skip?.includes(name)),
    )
  for (const place of places) {
    const { path, isTree } = place
    if (!isTree || uncovered.includes(path) || isListed(place)) continue
    const info = await store.disk.stat(path)
    if (info?.kind !== 'dir' || info.isLink) continue
    const found = await tree(place, tools)
    if (found) listed.push(place)
    else uncovered.push(path)
    all = all.concat(found ?? [])
  }
  return all.concat(
    await listPaths(
      store,
      tools,
      places.flatMap((place) => (isListed(place) ? [] : place.path)),
    ),
  )
}
