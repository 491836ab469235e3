name: safe-git
description: Keeps Claude from rewriting shared history or throwing work away.
license: MIT

options:
  protected:
    type: list
    default:
      - main
      - master
    description: The branches that Claude may push to only with your approval.

hooks:
  - id: force-push
    runs:
      - git push --force
      - git push +* # A + before a branch forces it too.
    do:
      - record: force-push
      - deny: Force pushes rewrite shared history. Use --force-with-lease.

  - id: hard-reset
    runs: git reset --hard
    do:
      - deny: A hard reset throws uncommitted work away. Use git stash, or ask me.

  - id: forced-clean
    runs: git clean --force
    do:
      - deny: A forced clean deletes files for good. List them with git clean -n, and ask me.

  - id: no-verify
    runs: git --no-verify
    do:
      - deny: Do not skip the repository's checks. Mend what they complain of.

  - id: protected-branch
    runs:
      - git push ${{ options.protected }}
      - git push *:${{ options.protected }}
      - git push *refs/heads/${{ options.protected }}
      - git push --all|--mirror
    do:
      - ask: This pushes to a protected branch.

  # A push that names no branch, or only HEAD, goes to the current one.
  - id: current-branch
    runs: git push
    when: runs("git push * HEAD") or not runs("git push * *")
    do:
      - spawn: git branch --show-current
        as: branch
      - when: trim(branch.stdout) in options.protected
        ask: This pushes to ${{ trim(branch.stdout) }}, a protected branch.
