import { sleep } from '../interp/internal/engine/task.js'

/** @type {AsyncAction} */
export const waitAction = async ({ duration }, { task }) => void (await sleep(task, Math.trunc(duration)))
