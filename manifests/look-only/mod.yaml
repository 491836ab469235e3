name: look-only
description: Lets the connectors that you choose read, and has them ask you before they send, change or delete anything.
limits: It judges a tool by its name, its SQL, and what Claude Code says of it. So it asks when it cannot tell what a tool does, and trusts a tool whose name sounds as if it only reads. It does not see a script or a command that reaches the same service.
license: MIT
keywords: [read-only, connector, mcp, mail, calendar, database]
exceptions: true

options:
  connectors:
    type: list
    default: ["*"]
    description: The connectors that may only read. Give a word from the name of each, such as gmail or calendar. * stands for all of them, and modctl tools lists yours.

hooks:
  - id: not-reading
    connector: ${{ options.connectors }}
    does: [send, change, delete]
    do:
      - ask: This connector may only look, and this call would do more.
