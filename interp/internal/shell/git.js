import { baseOf } from '../js/lib/path.js'
import { findFlag, operandsOf, valuesOf } from './args.js'
import { argsOf, shown, UNKNOWABLE, within, workDir } from './command.js'

export const CURRENT_BRANCH = 'HEAD'
export const EVERY_BRANCH = '*'

/**
 * Lists the branches that a git push goes to. Any other command concerns the current one.
 * @type {(c: Command) => string[]}
 */
export function destinationsOf(c) {
  if (c.name !== 'git' || argsOf(c).leaf.name !== 'push') return [CURRENT_BRANCH]
  const a = argsOf(c)
  const refs = operandsOf(a.words).slice(findFlag(a, '--repo') ? 0 : 1)
  if (findFlag(a, '--branches') || findFlag(a, '--mirror')) return [EVERY_BRANCH]
  if (refs.length === 0 && !findFlag(a, '--tags')) return [CURRENT_BRANCH]
  return refs.map((ref) => {
    const name = ref.slice(ref.lastIndexOf(':') + 1).replace(/^\+?(?:refs\/)?(?:heads\/)?/, '')
    return name === '@' || name.includes(UNKNOWABLE) ? CURRENT_BRANCH : name || EVERY_BRANCH
  })
}

/**
 * Says what git checkout, git switch or git worktree add does.
 * @type {(c: Command) => { branch: string, newTree?: string, mayBeFile?: boolean } | undefined}
 */
export function checkoutOf(c) {
  if (!c.program.subcommands || c.scope.isRemote) return undefined
  const a = argsOf(c)
  const [created] = valuesOf(a, 'branch')
  const [first, second] = operandsOf(a.words)
  if (a.leaf.traits.worktree && first)
    return { branch: created ?? second ?? baseOf(first), newTree: shown(within(workDir(c, a), first)) }
  if (!a.leaf.traits.checkout) return undefined
  if (created !== undefined || findFlag(a, '--detach')) return { branch: created ?? '' }
  if (!first || second) return undefined
  if (findFlag(a, '--track')) return { branch: first.slice(first.indexOf('/') + 1) }
  if (findFlag(a, '--') || findFlag(a, '--patch') || first.includes(UNKNOWABLE)) return undefined
  return { branch: first, mayBeFile: a.leaf.name === 'checkout' }
}
