import { filesTouched, reachOf, workspaceOf } from '../engine/reach.js'
import { compileGlob } from '../paths/glob.js'
import { placesToWatch } from '../workspace/places.js'
import { compileItems } from './filter.js'

/**
 * It holds before a call that may change its files. The engine finds out afterwards whether it has.
 * @type {MakeFilter}
 */
export function changedFilter(texts) {
  const globs = compileItems(texts, 'path', compileGlob)
  return {
    rulesOut: (run) => reachOf(run.input) === 'none',
    async holds(run, match, { mod }) {
      const disk = await workspaceOf(run)
      const places = await placesToWatch(disk, globs, await filesTouched(mod, run), reachOf(run.input) === 'any')
      const { cwd = '', home = '', root = '', repo = '' } = disk.folders
      match.watch = { cwd, home, root, repo: repo ?? '', globs: texts, places }
      return places.length > 0
    },
  }
}
