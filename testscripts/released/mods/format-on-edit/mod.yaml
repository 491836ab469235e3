name: format-on-edit
description: Formats each file that Claude edits, and tells Claude if that fails.
license: MIT

options:
  formatter:
    type: command
    default: prettier --write
    description: The formatter. The file is added as its last argument.
  files:
    type: list
    default:
      - "*.{js,jsx,ts,tsx,css,json,md}"
    description: The files to format.

hooks:
  - id: format
    tool: any-edit
    path: ${{ options.files }}
    after:
      - when: result.ok
        do:
          - spawn: ${{ options.formatter }} ${{ e.path }}
            as: formatter
          - unless: formatter.ok
            tell: |
              The formatter failed on ${{ relative(e.path) }}: ${{ formatter.error }}
              ${{ truncate(formatter.stderr, 2000) }}
