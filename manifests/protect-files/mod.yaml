name: protect-files
description: Keeps Claude from showing, sending or changing the files that hold secrets, and masks those secrets wherever else they turn up.
limits: >-
  It does not stop a program that sends or copies a file without being given its name, as when the whole project is copied. It does not mask a secret that has been
  encoded or cut up, one in a picture, or one of fewer than six characters. It learns what to mask from at most 200 files, in the nearest 2,000 folders. At a company,
  Claude Code may show Claude a masked file again by itself, when that file changes.
license: MIT
keywords: [.env, api key, password, secret, credentials, ssh]
exceptions: true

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
      - "{.netrc,_netrc,.pgpass,.pypirc,.git-credentials,.vault-token,.dev.vars,.credentials.json}"
      - "{credentials.json,secrets.{yml,yaml,json,toml},*.tfstate,*.tfstate.backup}"
      - "{*-firebase-adminsdk-*,service-account*,serviceAccountKey,client_secret*}.json"
      - ~/{.ssh,.aws,.azure,.gnupg,.npmrc,.my.cnf,.s3cfg,.databrickscfg}
      - ~/{.kube/config,.docker/config.json,.config/gcloud,.config/gh/hosts.yml,.config/rclone/rclone.conf}
      - ~/{.cargo/credentials*,.gem/credentials,.terraform.d/credentials*,.kaggle/kaggle.json,.cache/huggingface/*token*}
      - ~/{.codex/auth.json,.gemini/oauth_creds.json,.pi/agent/auth.json,.local/share/opencode/auth.json}
      - ~/AppData/Roaming/{gcloud,GitHub CLI/hosts.yml,rclone/rclone.conf,postgresql/pgpass.conf,terraform.d/credentials*}
      - ~/AppData/{Roaming,Local}/Microsoft/{Credentials,Protect,UserSecrets}
      - "!*[.-]{example,sample,template,dist,pub}"
      - "!{example,sample,template}.env"
      - "!.env.{d.ts,ts,js,mjs,schema}"
      - "!{fullchain,chain,cert,ca,cacert,ca-bundle,public,*[._-]pub,*[._-]public}.pem"
      - "!**/{.github/workflows,locales,locale,i18n,translations}/**/{credentials,secrets}.*"
      - "!~/{.ssh/config,.ssh/known_hosts,.aws/config}"
      - "!~/{.azure,.config/gcloud,AppData/Roaming/gcloud}/{logs,commands,telemetry,cliextensions,virtenv}"
      - "!**/.env/*" # A Python environment.
    description: The files to protect, written as in .gitignore.
  masked:
    type: list
    extend: true
    default:
      - "{.envrc,.npmrc,.mcp.json,*.tfvars,*.tfvars.json}"
    description: Files that only sometimes hold a secret. Claude may read them, with the secrets masked.
  commands:
    type: list
    extend: true
    default:
      - pass|gopass show
      - op read
      - op item get --reveal
      - bw get
      - vault read
      - vault kv get
      - gh auth token
      - gh auth status --show-token
      - git credential fill
      - security find-generic-password|find-internet-password -w
      - secret-tool lookup
      - Get-Secret
      - doppler secrets get|download
      - sops --decrypt
      - sops -d
      - kubectl get secret --output=yaml|json|jsonpath*|go-template*
      - kubectl config view --raw
      - aws secretsmanager get-secret-value
      - aws ssm get-parameter* --with-decryption
      - aws configure export-credentials
      - gcloud secrets versions access
      - gcloud auth print-access-token
      - az keyvault secret show
      - az account get-access-token
    description: The commands that print a stored secret, such as those of a password manager.

let:
  isNew(file): not exists(file) and glob(file, "./**")

hooks:
  - id: secret-file
    on: [tool.call, prompt.mention]
    exposes: ${{ options.files }}
    unless: onlyRuns("cut -d= -f1") and all(e.reads, basename(#) contains ".env")
    do:
      - toast: ${{ session.agent }} reached for a protected file.
      - when: any(e.reads, basename(#) contains ".env")
        deny: That file holds secrets, so it may not be shown, copied or sent. A program may still load it, and "cut -d= -f1 .env" lists its names. Ask me for anything else.
      - deny: That file holds secrets, so it may not be shown, copied or sent. Ask me for what you need from it.

  - id: change-secret-file
    writes: ${{ options.files }}
    # A first copy of a template replaces nothing, and a mode is not a file's content.
    unless:
      - runs("cp") and len(e.writes) > 0 and all(e.writes, isNew(#))
      - onlyRuns(["chmod", "ls", "stat"]) or runs("icacls") and len(e.commands) == 1
    do:
      - toast: ${{ session.agent }} reached for a protected file.
      - deny: That file holds secrets, so it may not be changed. Tell me what to put there.

  - id: backups
    path: "**/mods/backups"
    do:
      - deny: Those backups may hold secrets, and are mine to bring back. I can type /undo-files.

  - id: secret-keeper
    runs: ${{ options.commands }}
    when: prints(options.commands)
    unless: runs(["* | docker|podman|helm login --password-stdin", "* | gh secret set", "* | gh auth login"])
    do:
      - deny: That would print a secret. Hand it straight to the program that needs it, as in TOKEN=$(…) ./deploy.sh.

  - id: mask
    on: tool.call
    after:
      - mask:
          files: ["${{ options.masked }}", "${{ options.files }}"]
          env: true
