import { SECRET_FORMATS } from '../../../interp/internal/js/tables.js'

/** @type {(text: string) => { kind: string, from: number, to: number }[]} */
function findSecrets(text) {
  const found = []
  for (const [kind, prefixes, rest, more] of SECRET_FORMATS) {
    for (const prefix of prefixes) {
      for (let at = 0, from; (from = text.indexOf(prefix, at)) >= 0;) {
        at = rest.lastIndex = from + prefix.length
        // In JSON, a line break before a word ends in a letter.
        const before = text.slice(Math.max(from - 2, 0), from)
        if ((/[A-Za-z\d]$/.test(before) && !/\\[nt]/.test(before)) || !rest.test(text)) continue
        at = rest.lastIndex
        while (more && ((more.lastIndex = at), more.test(text))) at = more.lastIndex
        found.push({ kind, from, to: at })
      }
    }
  }
  // A form that lies wholly within another is part of that, as the web token in GitHub's is.
  let end = 0
  return found
    .sort((a, b) => a.from - b.from)
    .filter(({ to }) => {
      const isWithin = to <= end
      end = Math.max(end, to)
      return !isWithin
    })
}

/** @type {(text: string) => string[]} */
export const kindsOfSecrets = (text) => [...new Set(findSecrets(text).map(({ kind }) => kind))]

/** @type {(text: string) => string} */
export function withoutSecrets(text) {
  let out = ''
  let done = 0
  for (const { kind, from, to } of findSecrets(text)) {
    if (from >= done) out += `${text.slice(done, from)}[masked ${kind}]`
    done = to
  }
  return out + text.slice(done)
}
