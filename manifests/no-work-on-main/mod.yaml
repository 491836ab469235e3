name: no-work-on-main
description: Has Claude start a branch before it changes files or commits on main.
limits: It does not see files that a build, a script or a package manager changes by itself.
license: MIT
exceptions: true

options:
  branches:
    type: list
    extend: true
    default:
      - main
      - master
    description: The branches on which Claude may not work.
  exempt:
    type: list
    default:
      - "{node_modules,.venv,__pycache__,.git,.env,*.log}"
      - /{build,dist,out,target,coverage}
      - ~/.claude # Claude's plans and notes.
    description: The files that Claude may change on any branch, such as what a build leaves. A list that you set replaces the default.

hooks:
  - id: change
    writes:
      - "*"
      - "!${{ options.exempt }}"
    branch: ${{ options.branches }}
    do: branch-first

  - id: commit
    runs: [git commit|merge|cherry-pick|revert|am|apply, patch]
    except: [--abort, --ff-only, --check, --stat, --dry-run, --help, -h]
    branch: ${{ options.branches }}
    do: branch-first

steps:
  branch-first:
    - deny: Work is not done on this branch. Start another with "git switch -c NAME", and go on there.
