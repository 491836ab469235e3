import { filesTouched, lineOf, workspaceOf } from '../engine/reach.js'
import { compileBranch, matchNames } from '../names/names.js'
import { EVERY_BRANCH } from '../shell/git.js'
import { branchesOf } from '../workspace/branch.js'
import { compileItems, notFound } from './filter.js'

/**
 * It judges what the other filters have found, or else the whole event.
 * @type {MakeFilter}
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
