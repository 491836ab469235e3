name: phone-notice
description: Posts to a webhook, such as one of ntfy, Slack or Discord, when Claude needs you or is done, so that your phone can tell you.
limits: It sends the project's name and nothing of your work. Only Claude Code says when it waits for you, so in other agents it tells you only that they are done.
license: MIT
keywords: [phone, notification, push, webhook, ntfy, slack, discord]

options:
  webhook:
    type: url
    required: true
    secret: true
    description: The address to post to, such as https://ntfy.sh/a-long-name-of-your-own. It is kept secret.
  seconds:
    type: number
    default: 30
    description: Work that takes at least this long gets a notice when it is done.

let:
  place: basename(session.root)
  needsYou: Claude needs you in ${{ place }}.
  finished: '${{ session.agent }} ${{ e.reason == "answer" ? "is done" : "has stopped" }} in ${{ place }}, after ${{ elapsed(e.durationMs) }}.'

hooks:
  - id: needs-you
    on: waiting
    do: post(needsYou)

  - id: done
    on: turn.complete
    when: e.durationMs >= options.seconds * 1000
    unless: e.isAborted
    do: post(finished)

steps:
  # ntfy takes plain text, and Discord has a word of its own for it. Slack and most others take text.
  post(message):
    - background: true
      do:
        - when: options.webhook contains "ntfy"
          fetch:
            url: ${{ options.webhook }}
            body: ${{ message }}
          else:
            - when: options.webhook contains "discord"
              fetch:
                url: ${{ options.webhook }}
                body: {content: "${{ message }}"}
              else:
                - fetch:
                    url: ${{ options.webhook }}
                    body: {text: "${{ message }}"}
