import { failing, locate } from '../interp/internal/engine/run.js'
import { byteLength, trimSpace } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'
import { payload } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function writeAction(args, frame) {
  const text = payload(args.text)
  if (!trimSpace(args.path)) throw new Error(messages.EmptyPath)
  if (byteLength(text) > 4 << 20) throw new Error(messages.FileTooLarge)
  await locate(frame, args.path)
    .then((path) => frame.task.call('writeFile', { path, text, append: args.append }))
    .catch(failing((why) => messages.WriteFailed(args.path, why)))
}
