name: protect-files
description: Keeps Claude from reading or changing files that hold secrets, and masks keys that a search turns up.
limits: >-
  It does not see a file that a program opens without being given its name, or a whole folder that is copied or packed.
  When a search hides the names of files, only keys of a known form are masked.
license: MIT
keywords: [.env, api key, password, secret, credentials, ssh]
exceptions: true
on_error: deny # A result that cannot be masked is kept back.

options:
  files:
    type: list
    extend: true
    default:
      - .env
      - .env[.-]*
      - "*.env"
      - "*.{pem,key,p12,pfx,jks,keystore}"
      - id_{rsa,dsa,ecdsa,ed25519}
      - "{.netrc,.pgpass,.pypirc,.git-credentials,.vault-token,.dev.vars,.credentials.json}"
      - "{credentials.json,secrets.{yml,yaml,json,toml},*.tfstate,*.tfstate.backup}"
      - ~/{.ssh,.aws,.azure,.gnupg,.npmrc,.my.cnf}
      - ~/{.kube/config,.docker/config.json,.config/gcloud,.config/gh/hosts.yml}
      - ~/{.cargo/credentials*,.gem/credentials,.terraform.d/credentials*}
      - ~/{.codex/auth.json,.gemini/oauth_creds.json,.pi/agent/auth.json,.local/share/opencode/auth.json}
      - "!*[.-]{example,sample,template,dist,pub}"
      - "!{example,sample,template}.env"
      - "!~/{.ssh/config,.ssh/known_hosts,.aws/config}"
      - "!**/.env/*" # A Python environment.
    description: The files to protect, written as in .gitignore.

let:
  # A search starts each line with its file: as FILE:, REVISION:FILE:, FILE-12- or FILE-.
  fileOf(line): >-
    find(map([`^([^:]+):`, `^[^:]*:([^:\s]+):`, `^(\S+?)-\d+-`, `^((?:[^\s:=]*/)?[^\s:-]+)-`], capture(line, #)), glob(#, options.files))
  maskLine(line): 'fileOf(line) == nil ? line : fileOf(line) + ": [masked]"'
  mask(text): join(map(split(redact(text), "\n"), maskLine(#)), "\n")

hooks:
  - id: secret-file
    path: ${{ options.files }}
    do:
      - toast: Claude reached for a protected file.
      - deny: That file holds secrets, so it may not be read or changed. Ask me for what you need.

  - id: search-tool
    tool: Grep
    after:
      - rewrite:
          content: ${{ mask(result.content) }}

  - id: search-command
    runs:
      - grep|egrep|fgrep|rg|ag|ack
      - git grep
    after:
      - rewrite:
          stdout: ${{ mask(result.stdout) }}
