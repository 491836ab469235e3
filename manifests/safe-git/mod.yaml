name: safe-git
description: Keeps Claude from rewriting shared history, throwing work away or skipping a repository's checks.
limits: It does not see what a script or a git alias does, or edits that are lost by writing over a file.
license: MIT
exceptions: true

options:
  protected:
    type: list
    extend: true
    default:
      - main
      - master
    description: The branches that Claude may push to only with your approval.

hooks:
  - id: force-push
    runs:
      - git push --force|--mirror
      - git push +* # A + before a branch forces it too.
    except: [--dry-run, --help, -h]
    do:
      - record: force-push
      - deny: Force pushes rewrite shared history. Use --force-with-lease.

  - id: rewritten-history
    runs:
      - git filter-branch|filter-repo
      - git push --delete|--prune
      - git push :*
      - git update-ref -d
    except: [--dry-run, --help, -h]
    do:
      - ask: This rewrites or deletes history that others may have.

  - id: hard-reset
    runs: git reset --hard
    except: [--dry-run, --help, -h]
    do:
      - deny: A hard reset throws uncommitted work away. Use git stash, or ask me.

  - id: forced-clean
    runs: git clean --force
    except: [--dry-run, --help, -h]
    do:
      - deny: A forced clean deletes files for good. List them with git clean -n, and ask me.

  - id: discarded-edits
    runs:
      - git checkout -- *
      - git checkout|switch|rm --force
      - git checkout *"*"*|*/… # Files that a wildcard or another command picks.
      - git restore --worktree
      - git read-tree --reset -u
      - git submodule deinit|update --force
    except: [--cached, --ours, --theirs, --dry-run, --help, -h]
    do: discards

  # Without --staged, restore overwrites the file. So does checkout, when it names one.
  - id: restored-files
    runs: git restore|checkout
    except: [--staged, --ours, --theirs, -b, -B, --help, -h]
    when: runs("git restore") or any(e.commands, "checkout" in .args and exists(.dir + "/" + last(.args)))
    do: discards

  - id: dropped-work
    runs:
      - git stash drop|clear
      - git branch --force
      - git checkout -B * *
      - git switch -C * *
      - git ls-files --others | rm
      - git worktree remove --force
      - git reflog expire|delete
      - git gc --prune=now|--prune=all
      - git prune
      - rm -r .git|*/.git|.git/*
    except: [--dry-run, --help, -h, "*.lock"]
    do:
      - ask: This deletes saved work, which git then cannot bring back.

  - id: no-verify
    runs:
      - git --no-verify
      - git -c core.hooks[Pp]ath=*
      - git config core.hooks[Pp]ath *
      - git config --unset|unset core.hooks[Pp]ath
      - pre-commit|lefthook uninstall
      - gh pr merge --admin
      - HUSKY=0|HUSKY_SKIP_HOOKS=*|LEFTHOOK=0|LEFTHOOK=false|LEFTHOOK_EXCLUDE=*|SKIP=*|OVERCOMMIT_DISABLE=* git commit|push|merge|rebase
      - GIT_CONFIG_KEY_0=core.hooks[Pp]ath git
    except: [--get, .githooks, .husky*, --dry-run, --help, -h]
    do:
      - deny: Do not skip the repository's checks. Mend what they complain of.

  - id: hook-files
    writes: ["**/.git/hooks", .husky]
    do:
      - ask: This changes the checks that run before a commit or a push.

  - id: protected-branch
    runs:
      - git push * ${{ options.protected }}
      - git push * *:${{ options.protected }}
    except: [--dry-run, --help, -h]
    do:
      - ask: This pushes to a protected branch.

  - id: current-branch
    runs: git push
    except: [--dry-run, --help, -h]
    branch: ${{ options.protected }}
    do:
      - ask: This pushes to a protected branch.

steps:
  discards:
    - ask: This throws away edits that are not committed.
