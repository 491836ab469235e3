name: no-sudo
description: Keeps Claude from starting a command with sudo.
license: MIT

hooks:
  - tool: Bash
    when: e.command startsWith "sudo "
    do:
      - toast: Stopped ${{ e.command }}
      - record: sudo
      - deny: Do not use sudo. Tell me the command, and I will run it myself.
