import { reasonOr } from './actions.js'

/** @type {Action} */
export const askAction = ({ reason }, frame) => ({ decision: 'ask', reason: reasonOr(frame, reason, 'A mod asks about this.') })
