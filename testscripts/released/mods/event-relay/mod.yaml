name: event-relay
description: Feeds an outside stream of events to Claude, only with consent.
license: MIT

options:
  presence:
    type: command
    description: Runs first, to say that a session has begun. How it ends does not matter.
  gate:
    type: command
    description: Asks for consent. The stream starts only if this exits with 0.
  stream:
    type: command
    description: Prints one event per line, for as long as it runs.

hooks:
  - id: listen
    on: session.start
    do:
      # In the background, so that the first prompt does not wait.
      - background: true
        do:
          - spawn:
              run: ${{ options.presence }}
              timeout: 10s
            optional: true

          - spawn:
              run: ${{ options.gate }}
              timeout: 10s
            as: consent

          - when: consent.ok
            spawn:
              run: ${{ options.stream }}
              id: stream
              restart: 5s
              lines:
                - relay: ${{ line }}
            # A missing or failing stream shows nothing.
            optional: true
