name: essentials
description: The six guards that most people want, in one mod. They keep Claude from losing work in git, reading secrets, wiping folders, destroying data and turning guards off, and keep pasted keys from being sent.
limits: It masks the secrets that any program prints. Otherwise it judges a call by its wording, and so does not see what a script in a file does; undo-files brings back what that changes. Each guard's own page has its limits. The list of rules names seven mods, because safe-databases is part of safe-cloud.
license: MIT
keywords: [safety, guards, git, secrets, shell, cloud]

options:
  files:
    type: list
    description: More files to protect, written as in .gitignore. Those such as .env and ~/.ssh are protected anyway.
  protected:
    type: list
    description: More branches that Claude may push to only with your approval, besides main and master.
  outside:
    type: list
    description: More places where Claude may delete folders only with your approval. Put ! before a place to let Claude delete there without asking.

use:
  - keep-guards-on
  - no-pasted-keys
  - mod: protect-files
    options:
      files: ${{ options.files }}
  - mod: safe-git
    options:
      protected: ${{ options.protected }}
  - mod: safe-shell
    options:
      outside: ${{ options.outside }}
  - safe-cloud
