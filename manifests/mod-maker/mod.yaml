name: mod-maker
description: Has Claude write, test and explain a mod when you say what you want, such as "never touch the invoices folder". It asks you before it installs one.
license: MIT

# The instructions for Claude are in the folder skills.
hooks:
  - id: consent
    runs:
      - modctl install
      - modctl update
      - modctl uninstall
      - modctl publish
    except:
      - --help
      - --dry-run
    do:
      - ask: This changes which mods run, for you or for others.
