name: protect-files
description: Keeps Claude from reading or changing files that hold secrets.
license: MIT

options:
  files:
    type: list
    default:
      - .env
      - .env.*
      - "!.env.example"
      - "*.pem"
      - "*.key"
      - id_rsa
      - id_ecdsa
      - id_ed25519
    description: The files to protect, written as in .gitignore.

hooks:
  # This sees file tools, @ mentions and shell redirects. It does not see a
  # file that is named to a program, as in "cat .env".
  - on:
      - tool.call
      - prompt.mention
    path: ${{ options.files }}
    do:
      - toast: Kept Claude out of a protected file.
      - deny: That file holds secrets, so it may not be read or changed. Ask me for what you need.
