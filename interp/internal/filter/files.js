import { filesNamed, filesTouched, workspaceOf } from '../engine/reach.js'
import { messages } from '../js/tables.js'
import { GUESS, READ, USE, WRITE } from '../paths/file.js'
import { compileGlob } from '../paths/glob.js'
import { fromRoot } from '../paths/paths.js'
import { coversFile, filesNotRuledOut, matchesFile } from '../workspace/workspace.js'
import { compileItems, notFound } from './filter.js'

/** @type {MakeFilter} */
export const pathFilter = (texts) => filesFilter(texts, READ | WRITE)

/** @type {MakeFilter} */
export const readsFilter = (texts) => filesFilter(texts, READ)

/** @type {MakeFilter} */
export const exposesFilter = (texts) => filesFilter(texts, READ, true)

/** @type {MakeFilter} */
export const writesFilter = (texts) => filesFilter(texts, WRITE)

/** @type {(texts: string[], wanted: number, mustShow?: boolean) => Filter} */
function filesFilter(texts, wanted, mustShow) {
  const globs = compileItems(texts, 'path', compileGlob)
  const isWanted = (/** @type {{ access: number, isEmptied?: boolean }} */ { access, isEmptied }) =>
    (access & wanted) !== 0 && !isEmptied && !(mustShow && access & USE)
  /** @type {(mod: Mod, run: Run) => Promise<TouchedFile[]>} */
  const wantedFiles = async (mod, run) =>
    (await filesTouched(mod, run)).filter(
      (file) => isWanted(file) && !(mustShow && file.access & GUESS && !run.input.disk?.infos.get(file.path)),
    )
  return {
    rulesOut: (run, { mod }) => !filesNamed(mod, run).some(isWanted) && !notFound(run),
    async holds(run, match, { mod }) {
      const all = await wantedFiles(mod, run)
      const files = await matching(run, globs, filesNotRuledOut(globs, all))
      if (run.engine.host.checksPrefilters && (await matching(run, withoutPrefilters(globs), all)).length !== files.length)
        throw new Error(messages.WronglyRuledOut)
      const named = files.filter(({ isText }) => !isText || files.length === 1)
      match.files = files
      match.fileNames = [...new Set(named.map(({ path }) => fromRoot(run.folders, path)))]
      return files.length > 0 || notFound(run)
    },
    async covers(run, { mod }) {
      for (const file of await wantedFiles(mod, run)) if (!(await coversFile(await workspaceOf(run), globs, file))) return false
      return true
    },
  }
}

/** @type {(globs: Glob[]) => Glob[]} */
const withoutPrefilters = (globs) => globs.map((glob) => ({ ...glob, prefilter: undefined }))

/** @type {(run: Run, globs: Glob[], files: TouchedFile[]) => Promise<TouchedFile[]>} */
async function matching(run, globs, files) {
  const found = []
  for (const file of files) if (await matchesFile(await workspaceOf(run), globs, file)) found.push(file)
  return found
}
