import { failing, locate } from '../interp/internal/engine/run.js'
import { messages } from '../interp/internal/js/tables.js'

/** @type {AsyncAction} */
export async function soundAction({ name: given = '', file = '' }, frame, { fault }) {
  const name = given === '' || given === 'true' ? 'chime' : given
  if (!['chime', 'alert', 'failure'].includes(name)) throw new Error('a sound is chime, alert or failure')
  const path = (await locate(frame, file)) || undefined
  frame.run.engine.go((task) =>
    task
      .call('sound', { name, path })
      .catch(failing(messages.SoundFailed))
      .catch((error) => fault(task, error)),
  )
}
