import { mask } from '../interp/internal/engine/mod.js'
import { tellClaude } from '../interp/internal/engine/tell.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'

/** @type {Action} */
export function tellAction(args, frame) {
  const text = trimSpace(mask(frame.hook.mod, args.text))
  if (text) tellClaude(frame, text)
}
