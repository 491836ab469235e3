name: tool-log
description: Keeps a row for each tool call, with how it went but not what it said.
license: MIT

hooks:
  - on: tool.call
    after:
      - record:
          event: tool
          tool: ${{ e.tool }}
          ran: ${{ result.ran }}
          ok: ${{ result.ok }}
          length: ${{ len(result.text) }}
