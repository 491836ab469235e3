name: no-pasted-keys
description: Stops a prompt that holds a private key or an access token before it is sent.
limits: It knows keys by their form, so it notices a password only inside an address, such as that of a database. It does not look into images or attached files.
license: MIT
keywords: [api key, token, secret, password, credentials]
exceptions: true

let:
  # Claude also reads what is typed after a command such as /compact. A skill's text comes as a prompt.
  typed: 'e.isSkill ? "" : e.text + e.args'

hooks:
  - id: key-in-prompt
    on: [prompt.submit, command.run]
    when: len(secrets(typed)) > 0
    do:
      - record:
          event: key-in-prompt
          length: ${{ len(typed) }}
      - deny: That looks like a key (${{ secrets(typed) }}), which ${{ session.agent }} must not see. Put it in a file, and tell ${{ session.agent }} the file's name.
