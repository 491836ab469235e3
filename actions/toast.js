import { showToast } from '../interp/internal/engine/mod.js'

/** @type {Action} */
export const toastAction = ({ text, duration }, { hook, task }) => showToast(hook.mod, task, text, duration)
