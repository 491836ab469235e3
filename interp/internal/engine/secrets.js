import { excerptsOf } from '../../../internal/text/secrets/excerpts.js'
import { learnFile, learnVariable } from '../../../internal/text/secrets/values.js'
import { compileItems } from '../filter/filter.js'
import { baseOf } from '../js/lib/path.js'
import { compareText } from '../js/lib/strings.js'
import { limits } from '../js/tables.js'
import { compileGlob, matchGlobs } from '../paths/glob.js'
import { absolute } from '../paths/paths.js'
import { findFiles, findIn } from '../workspace/find.js'
import { filesNotRuledOut, matchesFile, Workspace } from '../workspace/workspace.js'
import { remember } from './mod.js'
import { filesTouched, reachOf, workspaceOf } from './reach.js'
import { foldersOf } from './run.js'

/**
 * What one mask step has learnt. Its values are never kept anywhere, and an old one stays secret. read has the time of each file when it was read.
 * @typedef {{ globs: Glob[], values: Map<string, string>, read: Map<string, unknown>, hasEnv?: boolean, at: number, looks: number, files: string[] }} Vault
 */

/** @type {() => Map<number, Vault>} */
const newVaults = () => new Map()

/**
 * Gives a step's values, once they are up to date with the environment, the files, and what some output shows of those.
 * @type {(frame: Frame, line: number, files: string[], env: boolean, output: string) => Promise<Map<string, string>>}
 */
export async function learnSecrets(frame, line, files, env, output) {
  const { hook, task } = frame
  const vaults = remember(hook.mod, newVaults)
  /** @type {Vault} */
  const vault = vaults.get(line) ?? {
    globs: compileItems(files, 'path', compileGlob),
    values: new Map(),
    read: new Map(),
    at: 0,
    looks: 0,
    files: [],
  }
  vaults.set(line, vault)
  const { values, read } = vault
  if (env && !vault.hasEnv) {
    const variables = await task.call('environment').catch(() => undefined)
    vault.hasEnv = variables !== undefined
    Object.keys(variables ?? {})
      .sort(compareText)
      .forEach((name) => learnVariable(values, name, variables[name] ?? ''))
  }
  const paths = files.length > 0 ? await findSecretFiles(frame, vault) : []
  // What cannot be read holds nothing that a tool could show.
  const disk = new Workspace(task, {})
  await disk.statAll(paths)
  for (const path of paths) {
    const info = disk.infos.get(path)
    if (!info || info.kind === 'dir' || info.mtimeMs === read.get(path)) continue
    learnFile(values, baseOf(path), (await task.call('readFile', { path }).catch(() => '')) ?? '')
    read.set(path, info.mtimeMs)
  }
  const excerpts = files.length > 0 ? excerptsOf(output) : new Map()
  const folders = excerpts.size > 0 ? await foldersOf(frame.run, task) : {}
  for (const name of [...excerpts.keys()].sort(compareText))
    if (matchGlobs(vault.globs, { path: absolute(folders, name) }, folders))
      learnFile(values, baseOf(absolute(folders, name)), excerpts.get(name))
  return values
}

/**
 * It searches all again once in a while, and more seldom the longer that takes. In between it looks where a call is likely to have made one.
 * @type {(frame: Frame, vault: Vault) => Promise<string[]>}
 */
async function findSecretFiles({ hook, run, task }, vault) {
  const { globs } = vault
  /** @type {string[]} */
  let found = []
  if (vault.at === 0 || Date.now() - vault.at >= Math.max(limits.SearchPause, vault.looks * limits.SearchPausePerLook)) {
    const disk = new Workspace(task, await foldersOf(run, task))
    found = await findFiles(disk, globs)
    Object.assign(vault, { at: Date.now(), looks: disk.looks, files: [] })
  } else if (run.event.name === 'tool.call' && reachOf(run.input) === 'any') {
    const disk = new Workspace(task, await foldersOf(run, task))
    found = await findIn(disk, globs, disk.abs('.'))
  }
  for (const file of filesNotRuledOut(globs, await filesTouched(hook.mod, run)))
    if (!file.isText && (await matchesFile(await workspaceOf(run), globs, file))) found.unshift(file.path)
  return (vault.files = [...new Set(found.concat(vault.files))].slice(0, limits.MaxSecretFiles))
}
