name: undo-files
description: Keeps what Claude's commands and edits change or delete, whatever program did it, and brings it back. Type /undo-files.
limits: >-
  It covers the project and the files that a call names. It does not cover .git, folders that a build makes again, a file over 256 MB,
  what lies behind a link in a subfolder, or what a program changes after its call has ended. If the project is your home folder, or has more than 200,000 files or 1 GB, the mod covers only
  the files that a call names, and says so. Backups are kept for 30 days, and up to 5 GB.
license: MIT
keywords: [undo, backup, restore, deleted, rewind, documents]

options:
  files:
    type: list
    default: ["*"]
    description: The files to keep, written as in .gitignore.

let:
  names(files): 'join(map(take(files, 3), relative(#.path) + " " + #.change), ", ") + (len(files) > 3 ? " and " + string(len(files) - 3) + " more" : "")'

hooks:
  - id: keep
    changed: ${{ options.files }}
    after:
      - backup: ${{ e.description ?? e.command ?? e.tool }}

commands:
  undo-files:
    description: Bring back files that Claude has changed or deleted
    immediate: true
    do:
      - open: changes

views:
  changes:
    title: Undo changes to files
    refresh: 2s
    show:
      - when: len(backups()) == 0
        text: Claude has changed no files in this project yet.
      - for: kept in take(backups(), 10)
        column:
          - row:
              - button:
                  label: Undo
                  do:
                    - restore:
                        backup: ${{ kept.id }}
              - text: ${{ kept.time.Format("Jan 2 15:04") }}  ${{ kept.label }}
                wrap: truncate-end
            gap: 1
          - text: ${{ names(kept.files) }}
            dim: true
      - when: len(backups()) > 0
        text: >-
          Tab picks a change, Enter undoes it and Esc closes.${{ len(backups()) > 10 ? " In a terminal, modctl undo --list shows older ones." : "" }}
        dim: true
