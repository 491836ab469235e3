name: no-pasted-keys
description: Stops a prompt that holds a private key or an access token before it is sent.
license: MIT

hooks:
  - on: prompt.submit
    # Between backticks, a regular expression is taken just as it is written.
    when: e.text matches `BEGIN [A-Z ]*PRIVATE KEY|\bAKIA[0-9A-Z]{16}\b|\bgh[pousr]_\w{36}`
    do:
      - record:
          event: key-in-prompt
          length: ${{ len(e.text) }}
      - deny: That looks like a key, so it was not sent. Put it in a file, and tell Claude the file's name.
