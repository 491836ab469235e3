import { someOf } from '../../internal/text/prose/prose.js'
import { baseOf } from '../internal/js/lib/path.js'
import { compareText, cut } from '../internal/js/lib/strings.js'
import { limits, messages } from '../internal/js/tables.js'
import { idsIn, loadBackup, saveBackup, summarize, writeStored } from './backups.js'
import {
  differingLines,
  isLike,
  LINE_END,
  linesOfListing,
  pathIn,
  sizeIn,
  statesByPath,
  textOfListing,
  UNKNOWN_STATE,
} from './listing.js'
import { packFiles, readIndex } from './packs.js'
import { listPaths, listTree } from './scan.js'
import { knownAs, listScope, matcherOf, restBeneath } from './scope.js'

/** @type {(store: BackupStore, op: WatchScope) => Promise<{ id: string, gaps: string[] }>} */
export async function watchScope(store, op) {
  const project = await store.project(op.root)
  if (op.places.some(({ path }) => path.startsWith('//'))) throw new Error(messages.NoNetworkShare)
  if (op.keeps) await settleAbandoned(project)
  const id = store.newId()
  /** @type {CoveredScope} */
  const scope = { ...op, uncovered: [] }
  const counts = await matcherOf(store, scope)
  const packs = op.keeps ? await readIndex(project) : undefined
  const withoutCopy = (/** @type {string[]} */ lines) =>
    packs ? lines.filter((line) => line[0] !== 'd' && !packs.has(line) && counts(pathIn(line))) : []
  const before = await listScope(store, scope, (place, tools) => listIfSmall(store, tools, scope, place, withoutCopy))
  const gaps = scope.uncovered.map((folder) => messages.FolderNotCovered(knownAs(scope.places, folder)))
  if (op.keeps) {
    gaps.push(...(await copyFiles(project, [...new Set(withoutCopy(before))])))
    await writeStored(project, `watches/${id}.open`, `${JSON.stringify(scope)}\n${textOfListing(before)}${LINE_END}`)
  }
  store.watches.set(id, { project, id, scope, before, found: [] })
  return { id, gaps }
}

/**
 * It gives nothing for a folder that is past the limits. That is noted, as finding it out takes time.
 * @type {(store: BackupStore, tools: Tools, scope: WatchScope, place: WatchedPlace, withoutCopy: (lines: string[]) => string[]) => Promise<string[] | undefined>}
 */
async function listIfSmall(store, tools, { globs, keeps, home }, place, withoutCopy) {
  const key = JSON.stringify([place.path, globs, keeps])
  const hasHome = home !== '' && restBeneath(place.path.replace(/\/$/, ''), await store.realPath(home)) !== undefined
  const lines = hasHome || store.large.has(key) ? undefined : await listTree(store, tools, place, limits.MaxWatchedFiles)
  const sizes = withoutCopy(lines ?? [])
    .map(sizeIn)
    .filter((size) => size <= limits.MaxCopiedFileBytes)
  if (lines && sizes.reduce((total, size) => total + size, 0) <= limits.MaxCopiedBytes) return lines
  store.large.add(key)
  return undefined
}

/**
 * Packs the files of some lines, and says which it cannot.
 * @type {(project: BackupProject, lines: string[]) => Promise<string[]>}
 */
async function copyFiles(project, lines) {
  const { store } = project
  const isLarge = (/** @type {string} */ line) => sizeIn(line) > limits.MaxCopiedFileBytes
  const fresh = lines.filter((line) => !isLarge(line))
  await packFiles(project, fresh)
  const missed = fresh.filter((line) => !project.index.packs.has(line))
  // A name that is not UTF-8 cannot be handed back to a program.
  const oddlyNamed = missed.filter((line) => line.includes('\uFFFD'))
  /** @type {(message: (names: string) => string, left: string[]) => string[]} */
  const say = (message, left) =>
    left.length > 0 ? [message(someOf(left.map((line) => baseOf(pathIn(line))).sort(compareText)))] : []
  return [
    ...say(messages.FilesTooLarge, lines.filter(isLarge)),
    ...say(messages.FilesUnreadable, oddlyNamed.concat(await listPaths(store, await store.tools(), missed.map(pathIn)))),
  ]
}

/** @type {(watch: FileWatch) => Promise<Fields[]>} */
export async function compareScope(watch) {
  const { project, scope, before } = watch
  const { store } = project
  const after = await listScope(store, scope, async (place, tools) => {
    const lines = await listTree(store, tools, place, 2 * limits.MaxWatchedFiles)
    return lines ?? Promise.reject(new Error(messages.TooManyChanges(place.as)))
  })
  const restored = await restoredMeanwhile(watch)
  const [old = new Map(), current = new Map()] = (restored.size > 0 ? [before, after] : differingLines(before, after)).map(
    statesByPath,
  )
  restored.forEach((state, path) => old.set(path, state))
  const counts = await matcherOf(store, scope)
  const packs = scope.keeps ? await readIndex(project) : undefined
  watch.found = [...new Set([...old.keys(), ...current.keys()])]
    .map((path) => ({ path, before: old.get(path) ?? '', after: current.get(path) ?? '' }))
    .filter((d) => d.before !== d.after && !(restored.has(d.path) && isLike(d.before, d.after)) && counts(d.path))
    .map((d) => ({ ...d, pack: packs?.get(`${d.before} ${d.path}`) }))
    .sort((a, b) => compareText(a.path, b.path))
  return summarize(watch.found, (path) => knownAs(scope.places, path))
}

/**
 * Gives what others have put back during the call, if that is older than the watch. Otherwise a guard would take a parallel
 * call's restore for damage, and put the damage back.
 * @type {(watch: FileWatch) => Promise<Map<string, string>>}
 */
async function restoredMeanwhile({ project, id, scope: { places, uncovered, keeps } }) {
  const restored = new Map()
  if (!keeps || (await project.store.disk.read(`${project.dir}/backups/restored`)) < id) return restored
  /** @type {(path: string) => boolean} */
  const isCovered = (path) =>
    places.some(
      (place) => place.path === path || (place.isTree && restBeneath(place.path, path) && !uncovered.includes(place.path)),
    )
  for (const later of (await idsIn(project, 'backups', '.json')).filter((other) => other > id)) {
    const { undoes, files = [] } = (await loadBackup(project, later).catch(() => undefined)) ?? {}
    if (undoes && undoes < id) files.forEach(({ path, after }) => isCovered(path) && restored.set(path, after))
  }
  return restored
}

/**
 * Makes a backup of what differs since each call that another session has not finished. Some of that may be later work, so a restore asks.
 * @type {(project: BackupProject) => Promise<void>}
 */
export async function settleAbandoned(project) {
  const { store, dir, isSettled } = project
  project.isSettled = true
  const settle = async (/** @type {string} */ id) => {
    const [first, rest = ''] = cut(await store.disk.read(`${dir}/watches/${id}.open`), '\n')
    /** @type {FileWatch} */
    const watch = { project, id, scope: { uncovered: [], ...JSON.parse(first) }, before: linesOfListing(rest), found: [] }
    // A listing without its empty last line was cut short, before the call.
    if (watch.before.pop() !== '') return store.disk.remove(`${dir}/watches/${id}.open`)
    await compareScope(watch)
    const files = watch.found.map((d) => ({ ...d, after: d.after && UNKNOWN_STATE }))
    if (files.length > 0) await saveBackup(project, { label: messages.UnfinishedCall, asOf: id, files })
    return store.disk.rename(`${dir}/watches/${id}.open`, `${dir}/watches/${id}.noted`)
  }
  // One that fails stays for the next session.
  for (const id of isSettled ? [] : await idsIn(project, 'watches', '.open')) await settle(id).catch(() => {})
}

/** @type {(watch: FileWatch) => Promise<void>} */
export async function endWatch({ project: { store, dir }, id, scope }) {
  store.watches.delete(id)
  if (scope.keeps) await store.disk.remove(`${dir}/watches/${id}.open`)
}
