name: no-pasted-keys
description: Stops a prompt that holds a private key or an access token before it is sent.
limits: >-
  It knows keys by their form, and so no passwords. It does not look into images or attached files,
  or at text after a command that is no skill, such as /compact.
license: MIT
keywords: [api key, token, secret, password, credentials]
exceptions: true

hooks:
  - id: key-in-prompt
    on: prompt.submit
    when: len(secrets(e.text)) > 0
    do:
      - record:
          event: key-in-prompt
          length: ${{ len(e.text) }}
      - deny: That looks like a key (${{ secrets(e.text) }}), which Claude must not see. Put it in a file, and tell Claude the file's name.
