import { advise } from '../interp/internal/engine/advice.js'
import { reasonOr } from './actions.js'

/** @type {Action} */
export const askAction = ({ reason }, frame) => advise(frame.run, 'ask', reasonOr(frame, reason, 'A mod asks about this.'))
