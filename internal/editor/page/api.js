/** A Conflict means that a file is not as the page has seen it. */
export class Conflict extends Error {
  /**
   * @param {string} version the one on disk, or empty if the file is gone
   * @param {string} difference from the file to the page's text
   */
  constructor(version, difference) {
    super('The file has changed on disk.')
    this.version = version
    this.difference = difference
  }
}

/** Gone means that the server no longer answers. */
export class Gone extends Error {}

/**
 * @template {keyof Calls} K
 * @param {K} name
 * @param {Calls[K][0]} request
 * @returns {Promise<Calls[K][1]>}
 */
export async function call(name, request) {
  const response = await fetch('api/' + name, { method: 'POST', body: JSON.stringify(request) }).catch(() => null)
  const answer = await response?.json().catch(() => null)
  if (!response || answer === null) throw new Gone()
  if (response.status === 409) throw new Conflict(answer.version, answer.difference)
  if (!response.ok) throw new Error(answer.error)
  return answer
}
