name: keep-originals
description: Keeps the files in some folders as they are. It refuses a change that it can foresee, and puts back any other.
limits: >-
  It cannot put back what a program changes after its call has ended. If you save a file in such a folder while a call is running, the mod puts that file back too,
  though it keeps a copy of your version. A script can still add new files, or change what a link inside such a folder leads to. It asks first when it cannot keep copies, as of a file over 256 MB or a folder over 1 GB.
license: MIT
keywords: [folder, originals, documents, read-only, protect, contracts]

options:
  folders:
    type: list
    default: [Originals]
    description: The folders to keep as they are, such as Originals, Clients/Signed or ~/Documents/Taxes.

let:
  isKept(file): glob(file, options.folders)

hooks:
  - id: no-changes
    writes: ${{ options.folders }}
    # A copy of the whole folder has its name, and is not one of the originals yet.
    unless: runs("cp -r") and none(e.writes, isKept(#) and (exists(#) or isKept(dirname(#))))
    do:
      - deny: Those are my originals, which must stay as they are. Work on a copy in another folder.

  - id: put-back
    changed: ${{ options.folders }}
    after:
      - restore: Those are my originals, which must stay as they are. Work on a copy in another folder.
