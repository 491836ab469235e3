name: git-context
description: Tells Claude the branch and the changed files, with your first prompt and whenever they have changed since.
license: MIT

state:
  told: ""

hooks:
  - id: tell
    on: prompt.submit
    do:
      - spawn:
          run: git status --short --branch
          timeout: 5s
        as: git
      # Outside a repository, git fails and nothing is said.
      - when: git.ok and truncate(git.stdout, 4000) != state.told
        tell: |
          The git branch, and the files that have changed:
          ${{ truncate(git.stdout, 4000) }}
    after:
      # Another mod may have refused the prompt, and Claude has then heard nothing.
      - when: git.ok and result.drop == "" and result.error == ""
        set:
          state.told: ${{ truncate(git.stdout, 4000) }}

  # After /clear or a compaction, Claude no longer has what it was told.
  - id: new-conversation
    on: prompt.context
    when: state.told != ""
    do:
      - tell: |
          The git branch, and the files that had changed at the last prompt:
          ${{ state.told }}
