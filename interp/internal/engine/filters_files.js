import { compileBranch, matchNames } from '../names/names.js'
import { READ, WRITE } from '../paths/file.js'
import { compileGlob } from '../paths/glob.js'
import { fromRoot } from '../paths/paths.js'
import { EVERY_BRANCH } from '../shell/git.js'
import { branchesOf } from '../workspace/branch.js'
import { coversFile, matchesFile } from '../workspace/workspace.js'
import { compileItems, notFound } from './filters.js'
import { filesNamed, filesTouched, lineOf, workspaceOf } from './reach.js'

/** @type {(texts: string[]) => Filter} */
export const pathFilter = (texts) => filesFilter(texts, READ | WRITE)

/** @type {(texts: string[]) => Filter} */
export const readsFilter = (texts) => filesFilter(texts, READ)

/** @type {(texts: string[]) => Filter} */
export const writesFilter = (texts) => filesFilter(texts, WRITE)

/** @type {(texts: string[], wanted: number) => Filter} */
function filesFilter(texts, wanted) {
  const globs = compileItems(texts, 'path', compileGlob)
  const isWanted = (/** @type {{ access: number, isEmptied?: boolean }} */ { access, isEmptied }) =>
    (access & wanted) !== 0 && !isEmptied
  return {
    rulesOut: (run, { mod }) => !filesNamed(mod, run).some(isWanted) && !notFound(run),
    async holds(run, match, { mod }) {
      match.files = []
      for (const file of await filesTouched(mod, run)) {
        if (isWanted(file) && (await matchesFile(await workspaceOf(run), globs, file))) match.files.push(file)
      }
      if (match.files.length === 0) return notFound(run)
      const { folders } = await workspaceOf(run)
      const named = match.files.filter(({ isText }) => !isText || match.files?.length === 1)
      match.fileNames = [...new Set(named.map(({ path }) => fromRoot(folders, path)))]
      return true
    },
    async covers(run, { mod }) {
      for (const file of await filesTouched(mod, run))
        if (isWanted(file) && !(await coversFile(await workspaceOf(run), globs, file))) return false
      return true
    },
  }
}

/**
 * It judges what the other filters have found, or else the whole event.
 * @type {(texts: string[]) => Filter}
 */
export function branchFilter(texts) {
  const patterns = compileItems(texts, 'branch', compileBranch)
  return {
    async holds(run, match, { mod }) {
      const disk = await workspaceOf(run)
      const line = lineOf(run.input)
      const commands = match.commands ?? (match.files ? [] : line.commands)
      const files = commands.length > 0 ? [] : (match.files ?? (await filesTouched(mod, run)))
      const names = await branchesOf(
        disk,
        line,
        commands,
        commands.length + files.length > 0 ? files : [{ path: disk.abs('.'), index: 0 }],
      )
      return names.some((name) => (name === EVERY_BRANCH && patterns.length > 0) || matchNames(patterns, name)) || notFound(run)
    },
  }
}
