name: commit-helper
description: Shows your changes, and drafts the prompt that has Claude commit them. Type /commit-helper.
license: MIT

state:
  diff: ""
  newFiles: ""
  type: feat

commands:
  commit-helper:
    description: Look over the changes, and word their commit
    do:
      - spawn: git status --short
        as: status
      - unless: status.ok
        reply: This folder is not in a git repository.
      - when: status.stdout == ""
        reply: There is nothing to commit.
      - spawn: git diff HEAD --no-color --no-ext-diff
        as: changes
      - spawn: git ls-files --others --exclude-standard
        as: untracked
      - set:
          state.diff: ${{ changes.stdout[:20000] }}
          state.newFiles: ${{ trim(untracked.stdout)[:2000] }}
      - open: commit

views:
  commit:
    title: Commit
    show:
      - select:
          label: Type
          options: [feat, fix, docs, refactor, test, chore]
          value: ${{ state.type }}
          do:
            - set:
                state.type: ${{ value }}
      - input:
          label: Summary
          placeholder: What changed? Enter drafts the prompt.
          do:
            - when: trim(value) != ""
              do:
                - close: commit
                - fill: 'Commit all changes with the message "${{ state.type }}: ${{ trim(value) }}".'
      - when: state.newFiles != ""
        text: "New: ${{ split(state.newFiles, '\\n') }}"
        color: green
      - code:
          text: ${{ state.diff }}
          language: diff
      - when: len(state.diff) == 20000
        text: The rest is left out.
        dim: true
