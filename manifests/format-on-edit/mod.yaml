name: format-on-edit
description: Formats each file that Claude changes, by an edit or by any command, and tells Claude if that fails.
limits: It does not format what git brings in, or what a program changes after its call has ended.
license: MIT

options:
  formatter:
    type: command
    default: prettier --write
    description: The formatter. The files are added as its last arguments. If the project has its own copy in node_modules/.bin, that copy is used.
  files:
    type: list
    default:
      - "*.{js,jsx,ts,tsx,css,json,md}"
    description: The files to format.
  most:
    type: number
    default: 50
    description: When one call changes more files than this, they count as generated, and are left alone.

let:
  program: findUp("node_modules/.bin/" + options.formatter[0]) ?? options.formatter[0]

hooks:
  - id: format
    changed: ${{ options.files }}
    # What git brings in is not Claude's writing.
    unless: runs("git checkout|switch|pull|merge|rebase|reset|restore|stash|clone|cherry-pick|revert|worktree")
    after:
      - set:
          written: '${{ map(filter(result.files, #.change != "deleted"), #.path) }}'
      - when: len(written) > options.most
        toast: ${{ len(written) }} files have changed at once, so they are not formatted.
      - when: len(written) in 1..options.most
        do:
          - spawn: ${{ program }} ${{ options.formatter[1:] }} ${{ written }}
            as: formatter
          - unless: formatter.ok
            tell: |
              The formatter failed on ${{ map(written, relative(#)) }}: ${{ formatter.error }}
              ${{ truncate(formatter.stderr, 2000) }}
