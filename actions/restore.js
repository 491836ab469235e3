import { someOf } from '../internal/text/prose/prose.js'
import { logEntry, warnOf } from '../interp/internal/engine/decisions.js'
import { mask } from '../interp/internal/engine/mod.js'
import { foldersOf } from '../interp/internal/engine/run.js'
import { tellClaude } from '../interp/internal/engine/tell.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'
import { fromRoot } from '../interp/internal/paths/paths.js'

/** @typedef {{ back?: string[], removed?: string[], newer?: string[], failed?: string[], replaced?: string }} Restored */

/** @type {AsyncAction} */
export async function restoreAction(args, frame) {
  const { hook, run, task, watch } = frame
  /** @type {Restored} */
  const restored = await task.call('restore', { watch: watch?.id, isTrial: hook.warns })
  const files = [restored.back ?? [], restored.failed ?? []].flat()
  if (files.length === 0) return
  const folders = await foldersOf(run, task)
  const reason = trimSpace(mask(hook.mod, args.reason))
  if (hook.warns) warnOf(frame, logEntry(frame, 'undo'), `${mask(hook.mod, namesOfFiles(files, folders))}: ${reason}`)
  else announceRestore(frame, `${reason} ${describeRestore(restored, messages.FilesPutBack, folders)}`, String)
}

/** @type {AsyncAction} */
export async function restoreBackupAction({ backup }, frame) {
  const { hook, run, task } = frame
  const folders = await foldersOf(run, task)
  const op = { backup, root: folders.root, overwrites: false }
  /** @type {Restored} */
  const { newer } = await task.call('restore', { ...op, isTrial: true })
  if (newer?.length) {
    const question = mask(hook.mod, messages.AskToOverwrite(namesOfFiles(newer, folders)))
    // With no answer, they are left.
    const answer = await task.call('choose', { question, options: [messages.LeaveNewer, messages.ReplaceNewer] }).catch(() => '')
    op.overwrites = answer === messages.ReplaceNewer
  }
  const text = describeRestore(await task.call('restore', op), messages.FilesBroughtBack, folders)
  announceRestore(frame, text, messages.PersonHasUndone)
}

/** @type {(frame: Frame, text: string, forClaude: (text: string) => string) => void} */
function announceRestore(frame, text, forClaude) {
  text = mask(frame.hook.mod, text)
  frame.task.notify('toast', { text, trouble: true })
  tellClaude(frame, forClaude(text))
}

/** @type {(paths: string[], folders: Folders) => string} */
const namesOfFiles = (paths, folders) => someOf(paths.map((path) => fromRoot(folders, path)))

/**
 * It has a sentence for each kind of outcome. saysBack is the message for the files that are back.
 * @type {(restored: Restored, saysBack: (names: string) => string, folders: Folders) => string}
 */
function describeRestore({ back, removed, newer, failed, replaced }, saysBack, folders) {
  /** @type {(message: (names: string) => string, paths?: string[]) => string[]} */
  const say = (message, paths) => (paths?.length ? [message(namesOfFiles(paths, folders))] : [])
  const sentences = [
    say(saysBack, back),
    say(messages.FilesRemoved, removed),
    say(messages.FilesLeftAlone, newer),
    say(messages.FilesNotBack, failed),
  ].flat()
  if (sentences.length === 0) return messages.NothingToUndo
  return sentences.concat(replaced ? messages.ReplacedIsKept(replaced) : []).join(' ')
}
