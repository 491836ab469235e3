import { mask } from '../interp/internal/engine/mod.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'

/**
 * The host ignores some verdicts that have no reason.
 * @type {(frame: Frame, reason: string, fallback: string) => string}
 */
export const reasonOr = ({ hook }, reason, fallback) => trimSpace(mask(hook.mod, reason)) || fallback
