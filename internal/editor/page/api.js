/** A Conflict means that a file is not as the page has seen it. */
export class Conflict extends Error {
  /** @param {string} version the one on disk, or empty if the file is gone */
  constructor(version) {
    super('The file has changed on disk.')
    this.version = version
  }
}

const gone = 'modctl edit is no longer running. Copy the YAML to keep your changes, then start it again'

/**
 * @template {keyof Calls} K
 * @param {K} name
 * @param {Calls[K][0]} request
 * @returns {Promise<Calls[K][1]>}
 */
export async function call(name, request) {
  const response = await fetch('api/' + name, { method: 'POST', body: JSON.stringify(request) }).catch(() => null)
  const answer = await response?.json().catch(() => null)
  if (!response || !answer) throw new Error(gone)
  if (response.status === 409) throw new Conflict(answer.version)
  if (!response.ok) throw new Error(answer.error)
  return answer
}
