name: service-status
description: Keeps a service's status in the status line.
license: MIT

options:
  url:
    default: https://status.claude.com/api/v2/status.json
    description: A Statuspage address, or one that answers with a line of plain text.

hooks:
  - id: poll
    on: session.start
    every: 5m
    do:
      # In the background, so that a slow server does not hold up the start.
      - background: true
        do:
          - fetch:
              url: ${{ options.url }}
              timeout: 10s
            as: poll
          # After a failed poll, the line stays as it was.
          - when: poll.ok
            status: ${{ truncate(poll.json.status.description ?? trim(poll.text), 60) }}
