import { messages } from '../interp/internal/js/tables.js'
import { reasonOr } from './actions.js'

/** @type {Action} */
export const askAction = ({ reason }, frame) => ({ decision: 'ask', reason: reasonOr(frame, reason, messages.DefaultAsk) })
