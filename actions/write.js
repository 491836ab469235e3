import { failing, locate } from '../interp/internal/engine/run.js'
import { byteLength, trimSpace } from '../interp/internal/js/lib/strings.js'
import { payload } from '../interp/lang/value.js'

/** @type {AsyncAction} */
export async function writeAction(args, frame) {
  const text = payload(args.text)
  if (!trimSpace(args.path)) throw new Error('the path came out empty')
  if (byteLength(text) > 4 << 20) throw new Error('the text is past the limit of 4 MiB')
  await locate(frame, args.path)
    .then((path) => frame.task.call('writeFile', { path, text, append: args.append }))
    .catch(failing(`${args.path} could not be written`))
}
