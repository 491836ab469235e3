import { clip } from '../internal/text/prose/prose.js'
import { withoutSecrets } from '../internal/text/secrets/secrets.js'
import { mask } from '../interp/internal/engine/mod.js'
import { splitAtSpaces } from '../interp/internal/js/lib/strings.js'
import { limits } from '../interp/internal/js/tables.js'

/** @type {AsyncAction} */
export async function backupAction(args, { hook, task, watch }) {
  const label = clip(splitAtSpaces(withoutSecrets(mask(hook.mod, args.label))).join(' '), limits.MaxLabelLength)
  await task.call('backup', { watch: watch?.id, label })
}
