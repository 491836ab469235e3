import { showStatus } from '../interp/internal/engine/screen.js'

/** @type {Action} */
export const statusAction = ({ text }, { hook }) => showStatus(hook.mod, text)
