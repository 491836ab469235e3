import { dirOf } from '../internal/js/lib/path.js'
import { compareText } from '../internal/js/lib/strings.js'
import { messages } from '../internal/js/tables.js'
import { knownFrom, loadBackup, saveBackup, summarize, writeStored } from './backups.js'
import { makeFolder } from './copies.js'
import { hasContent, isFolderState, isLike, statesByPath, UNKNOWN_STATE } from './listing.js'
import { packFiles, readIndex, unpackFiles } from './packs.js'
import { listPaths } from './scan.js'
import { knownAs } from './scope.js'

/** @typedef {{ backup?: string, root?: string, overwrites?: boolean, isTrial?: boolean }} RestoreOp */

/** @type {(store: BackupStore, op: RestoreOp) => Promise<Fields>} */
export async function restoreFromBackup(store, op) {
  const { backup: id = '', root = '' } = op
  const project = await store.project(root)
  const backup = await loadBackup(project, id)
  return restoreFiles(project, { ...backup, label: messages.UndoLabel(backup.label) }, op, await knownFrom(store, root))
}

/**
 * New files stay, except for those in a folder that has taken the place of a file.
 * @type {(watch: FileWatch, op: RestoreOp) => Promise<Fields>}
 */
export function restoreFromWatch({ project, id, found, scope }, op) {
  const inTheWay = new Set()
  const files = found.filter(({ path, before }) => {
    if (hasContent(before) || inTheWay.has(dirOf(path))) inTheWay.add(path)
    return before || inTheWay.has(path)
  })
  const backup = { asOf: id, label: messages.RestoreLabel, files }
  return restoreFiles(project, backup, { ...op, overwrites: true }, (path) => knownAs(scope.places, path))
}

/**
 * Looks at some files, and at all the folders above them.
 * @type {(store: BackupStore, files: FileDifference[]) => Promise<(path: string) => string>}
 */
async function statesAround(store, files) {
  const paths = new Set()
  for (let { path } of files) for (; !paths.has(path); path = dirOf(path)) paths.add(path)
  const states = statesByPath(await listPaths(store, await store.tools(), [...paths]))
  return (path) => states.get(path) ?? ''
}

/**
 * Sorts the files of a backup. Each step leads from a file's state now to the one wanted, and has the pack with the latter.
 * @type {(files: FileDifference[], stateAt: (path: string) => string, overwrites?: boolean) => Record<'steps' | 'newer' | 'blocked', FileDifference[]>}
 */
function planRestore(files, stateAt, overwrites) {
  // A folder is sound if the way to it has only folders on it, or will have. What is seen beneath one that is still to be made is seen through a link.
  const folders = new Map(['/', '.'].map((top) => [top, { isSound: true, isToBeMade: false }]))
  /** @type {(dir: string) => { isSound: boolean, isToBeMade: boolean }} */
  const look = (dir) => {
    const known = folders.get(dir)
    if (known) return known
    const { isSound, isToBeMade } = look(dirOf(dir))
    folders.set(dir, { isSound: isSound && (isToBeMade || !hasContent(stateAt(dir))), isToBeMade })
    return look(dir)
  }
  /** @type {ReturnType<typeof planRestore>} */
  const sorted = { steps: [], newer: [], blocked: [] }
  for (const { path, before, after, pack } of files) {
    const { isSound, isToBeMade } = look(dirOf(path))
    const now = isSound && !isToBeMade ? stateAt(path) : ''
    const isAsLeft = isLike(now, after)
    if (now === before || (isLike(now, before) && !isAsLeft && after !== UNKNOWN_STATE)) continue
    const kind = !isSound || (hasContent(before) && !pack) ? 'blocked' : isAsLeft || overwrites ? 'steps' : 'newer'
    sorted[kind].push({ path, before: now, after: before, pack })
    if (kind === 'steps' && isFolderState(before)) folders.set(path, { isSound: true, isToBeMade: !isFolderState(now) })
  }
  return sorted
}

/**
 * It first keeps what it replaces as a backup, which has the label.
 * @type {(project: BackupProject, backup: Pick<Backup, 'asOf' | 'label' | 'files'>, op: RestoreOp, known: (path: string) => string) => Promise<Fields>}
 */
async function restoreFiles(project, { asOf, label, files }, { overwrites, isTrial }, known) {
  const { store } = project
  const pathsOf = (/** @type {FileDifference[]} */ some) => summarize(some, known).map(({ path }) => path)
  const stateBefore = await statesAround(store, files)
  const { steps, newer, blocked } = planRestore(files, stateBefore, overwrites)
  /** @type {(done: FileDifference[], failed: FileDifference[], replaced?: string) => Fields} */
  const outcome = (done, failed, replaced) => {
    const changes = summarize(done, known)
    const back = changes.flatMap(({ path, change }) => (change === 'deleted' ? [] : path))
    const removed = changes.flatMap(({ path, change }) => (change === 'deleted' ? path : []))
    return { back, removed, newer: pathsOf(newer), failed: pathsOf(failed), replaced }
  }
  if (isTrial || steps.length === 0) return outcome(steps, blocked)
  const packs = await readIndex(project)
  const lineOfStep = (/** @type {FileDifference} */ { before, path }) => `${before} ${path}`
  const lacksCopy = (/** @type {FileDifference} */ step) => hasContent(step.before) && !packs.has(lineOfStep(step))
  await packFiles(project, steps.filter(lacksCopy).map(lineOfStep))
  const safe = steps.filter((step) => !lacksCopy(step))
  const kept = safe.map((step) => ({ ...step, pack: packs.get(lineOfStep(step)) }))
  const replaced = await saveBackup(project, { label, asOf: store.newId(), undoes: asOf, files: kept })
  await writeStored(project, 'backups/restored', replaced)
  await applySteps(project, withLockedFolders(safe, stateBefore))

  const stateAt = await statesAround(store, safe)
  /** @type {(step: FileDifference) => boolean} */
  const isBack = ({ path, after }) => isLike(stateAt(path), after) || (!after && liesBeneath(path, stateAt, hasContent))
  // A new folder stays if it has later work in it.
  const failed = safe.filter((step) => !isBack(step) && (step.after || !isFolderState(stateAt(step.path))))
  return outcome(safe.filter(isBack), [blocked, steps.filter(lacksCopy), failed].flat(), replaced)
}

/**
 * Adds a step that changes nothing for each read-only folder that others are in, by which that is opened for the time.
 * @type {(steps: FileDifference[], stateAt: (path: string) => string) => FileDifference[]}
 */
function withLockedFolders(steps, stateAt) {
  const own = new Set(steps.map(({ path }) => path))
  return [...new Set(steps.map(({ path }) => dirOf(path)))]
    .filter((dir) => !own.has(dir) && /^d.-/.test(stateAt(dir)) && !liesBeneath(dir, stateAt, hasContent))
    .map((path) => ({ path, before: stateAt(path), after: stateAt(path) }))
    .concat(steps)
    .sort((a, b) => compareText(a.path, b.path))
}

/** @type {(path: string, stateAt: (path: string) => string, test: (state: string) => boolean) => boolean} */
const liesBeneath = (path, stateAt, test) =>
  path !== dirOf(path) && (test(stateAt(dirOf(path))) || liesBeneath(dirOf(path), stateAt, test))

/** @type {(state: string) => string} */
const octalMode = (state) =>
  parseInt(
    state
      .slice(1, 10)
      .replace(/[^-ST]/g, '1')
      .replace(/[^1]/g, '0'),
    2,
  ).toString(8)

/**
 * It does as much as it can. The caller looks at what has become of each file.
 * @type {(project: BackupProject, steps: FileDifference[]) => Promise<void>}
 */
async function applySteps(project, steps) {
  const { store } = project
  /** @type {(command: string, paths: string[]) => Promise<unknown>} */
  const each = async (command, paths) => {
    if ((await store.tools()) !== 'none') return paths.length > 0 && store.disk.sh(`xargs -0 ${command}`, [], paths.join('\0'))
    for (const path of command.startsWith('chmod') ? [] : paths)
      await (command.startsWith('rm') ? store.disk.remove(path) : makeFolder(store.disk, path))
    return undefined
  }
  const paths = (/** @type {FileDifference[]} */ some = []) => some.map(({ path }) => path)
  const going = steps
    .filter(({ before, after }) => before && (!after || isFolderState(before) !== isFolderState(after)))
    .reverse()
  await each('chmod u+rwx', paths(steps.filter(({ before }) => isFolderState(before))))
  await each('rm -f', paths(going.filter(({ before }) => hasContent(before))))
  await each('rmdir', paths(going.filter(({ before }) => isFolderState(before))))

  // A link that was to be removed may still be there.
  const stateAt = await statesAround(store, steps)
  const isLink = (/** @type {string} */ state) => state[0] === 'l'
  const coming = steps.filter(({ path, after }) => after && !liesBeneath(path, stateAt, isLink))
  const folders = coming.filter(({ path, after }) => isFolderState(after) && !hasContent(stateAt(path)))
  const files = coming.filter(({ path, after }) => hasContent(after) && !isFolderState(stateAt(path)))
  await each('mkdir -p', paths(folders))
  for (const [pack = '', some] of Map.groupBy(files, (step) => step.pack)) await unpackFiles(project, pack, paths(some))
  for (const [mode, some] of Map.groupBy(folders.reverse(), ({ after }) => octalMode(after)))
    await each(`chmod ${mode}`, paths(some))
}
