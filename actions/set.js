import { assignAll } from '../interp/internal/engine/assign.js'

/** @type {Action} */
export const setAction = ({ places }, frame) => assignAll(frame, places)
export const resetAction = setAction
