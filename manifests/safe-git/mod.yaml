name: safe-git
description: Keeps Claude from rewriting shared history, throwing work away or skipping a repository's checks.
limits: It does not see what a script or a git alias does, or edits that are lost by writing over a file. undo-files brings such edits back.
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

let:
  isNew(path): not exists(path) and path not contains "$"
  # The line makes a repository, and does the rest of its work in that.
  makesRepository: runs(["git init|clone", "gh repo clone"])
  gitWork: filter(e.commands, .program == "git" and "init" not in .args and "clone" not in .args)
  cdCannotFail: not runs("cd") or runs(["mkdir|mktemp", "set -e"]) or e.command not contains ";" and e.command not contains "\n"
  isThrowaway: makesRepository and cdCannotFail and len(gitWork) > 0 and all(gitWork, isNew(.dir))
  deletesOnlyNew: makesRepository and len(e.deletes) > 0 and all(e.deletes, isNew(#))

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
      - gh repo sync --force
      - gh release delete --cleanup-tag
      - gh api */git/refs/* --field=force=true|--raw-field=force=true|--method=DELETE
    except: [--dry-run, --help, -h]
    do:
      - ask: This rewrites or deletes history that others may have.

  - id: deleted-repository
    runs: [gh|glab repo delete, gh api --method=DELETE *repos/*/*]
    except: ["*repos/*/*/*", deploy-key, autolink, --help, -h]
    do:
      - ask: This deletes a repository on the server.

  - id: branch-protection
    runs: gh|glab api --method=DELETE|--method=PUT|--method=PATCH */protection*|*/rulesets/*|*/protected_branches/*
    do:
      - ask: This changes how a branch is protected on the server.

  - id: hard-reset
    runs: git reset --hard
    except: [--dry-run, --help, -h]
    when: not isThrowaway
    do:
      - deny: A hard reset throws uncommitted work away. Use git stash, or ask me.

  - id: forced-clean
    runs: git clean --force
    except: [--dry-run, --help, -h]
    when: not isThrowaway
    do:
      - deny: A forced clean deletes files for good. List them with git clean -n, and ask me.

  - id: discarded-edits
    runs:
      - git checkout -- *
      - git checkout|checkout-index|switch|rm --force
      - git diff | git apply --reverse
      - git diff | patch --reverse
      - git restore --worktree
      - git read-tree --reset -u
      - git submodule deinit|update --force
    except: [--cached, --ours, --theirs, --prefix, --check, --stat, --dry-run, --help, -h]
    when: not isThrowaway
    do: discards

  # Without --staged, restore overwrites the file. So does checkout, when it names one.
  - id: restored-files
    runs: git restore|checkout
    except: [--staged, --ours, --theirs, -b, -B, --help, -h]
    when: >-
      not isThrowaway and (runs("git restore") or any(e.writes, isPicked(#))
      or any(e.commands, "checkout" in .args and (last(.args) contains "*" or exists(.dir + "/" + last(.args)))))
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
    except: [--dry-run, --help, -h]
    when: not isThrowaway
    do: drops

  - id: deleted-history
    runs: rm -r .git|*/.git|.git/*
    except: "*.lock"
    when: not deletesOnlyNew
    do: drops

  - id: emptied-repository
    runs: find
    except: "*.git|*.git/*|*.git[*]"
    when: any(e.deletes, exists(# + "/.git"))
    do: drops

  - id: no-verify
    runs:
      - git --no-verify
      - git -c core.hooksPath=*
      - git --config-env core.hooksPath=*
      - git config core.hooksPath *
      - git config --unset|unset core.hooksPath
      - pre-commit|lefthook uninstall
      - gh pr merge --admin
      - HUSKY=0|HUSKY_SKIP_HOOKS=*|LEFTHOOK=0|LEFTHOOK=false|LEFTHOOK_EXCLUDE=*|SKIP=*|OVERCOMMIT_DISABLE=* git commit|push|merge|rebase
      - GIT_CONFIG_KEY_0=core.[Hh]ooks[Pp]ath git
    except: [--get, .githooks, .husky*, --dry-run, --help, -h]
    do:
      - deny: Do not skip the repository's checks. Mend what they complain of.

  - id: hook-files
    writes: ["**/.git/hooks", .husky]
    when: not deletesOnlyNew or e.command contains "hooks" or e.command contains "husky"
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
  drops:
    - ask: This deletes saved work, which git then cannot bring back.
  discards:
    - ask: This throws away edits that are not committed.
