name: format-on-edit
description: Formats each file that Claude edits, and tells Claude if that fails.
limits: It does not format files that are changed by a shell command.
license: MIT

options:
  formatter:
    type: command
    default: prettier --write
    description: The formatter. The file is added as its last argument. The project's own, in node_modules/.bin, comes first.
  files:
    type: list
    default:
      - "*.{js,jsx,ts,tsx,css,json,md}"
    description: The files to format.

let:
  program: findUp("node_modules/.bin/" + options.formatter[0]) ?? options.formatter[0]

hooks:
  - id: format
    tool: any-edit
    path: ${{ options.files }}
    after:
      - when: result.ok
        do:
          - spawn: ${{ program }} ${{ options.formatter[1:] }} ${{ e.path }}
            as: formatter
          - unless: formatter.ok
            tell: |
              The formatter failed on ${{ relative(e.path) }}: ${{ formatter.error }}
              ${{ truncate(formatter.stderr, 2000) }}
