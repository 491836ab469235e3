name: no-work-on-main
description: Has Claude start a branch before it changes files or commits on main.
limits: It does not see files that a build, a script or a package manager changes by itself.
license: MIT

options:
  branches:
    type: list
    default:
      - main
      - master
    description: The branches on which Claude may not work.

hooks:
  - id: change
    writes:
      - "*"
      - "!~/.claude" # Claude's plans and notes.
    branch: ${{ options.branches }}
    do: branch-first

  - id: commit
    runs: git commit|merge|cherry-pick|revert|am|apply
    except: [--abort, --ff-only, --check, --dry-run, --help, -h]
    branch: ${{ options.branches }}
    do: branch-first

steps:
  branch-first:
    - deny: Work is not done on this branch. Start another with "git switch -c NAME", and go on there.
