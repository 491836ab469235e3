name: safe-shell
description: Keeps Claude from wiping or opening up your home folder, the system or what lies above the project, from writing to disks, and from piping downloads to a shell.
limits: It does not see what a script does, a path in a variable that is set elsewhere, or a download that is saved first and then run.
license: MIT
exceptions: true

options:
  outside:
    type: list
    extend: true
    default:
      - /*
      - "!/{tmp,var/tmp,var/folders,private/tmp}/*"
      - "~"
      - "!~/{tmp,.cache,.npm,.gradle/caches,Library/Caches,Library/Developer/Xcode/DerivedData}"
      - "!."
    description: Where Claude may delete folders, or change their permissions, only with your approval.

let:
  # The disk, your home folder, a folder above the project, or all that is in one of them.
  isVital(path): any([env.HOME + "/", session.root], hasPrefix(#, trimSuffix(trimSuffix(path, "*"), "/") + "/"))
  isOutside(path): glob(path, options.outside)
  isSystem(path): isOutside(path) and glob(path, "/{etc,bin,sbin,boot,lib,lib64,usr/bin,usr/sbin,usr/lib,System}")

hooks:
  - id: wipe
    tool: any-shell
    when: any(e.deletes, isVital(#) or isSystem(#))
    do:
      - deny: That would delete my home folder, part of the system, or a folder above the project.

  - id: delete-outside
    runs: [rm -r, 'rm *"*"|*/…', find -delete, find -exec rm, rimraf, Remove-Item]
    when: any(e.deletes, isOutside(#))
    do:
      - ask: This deletes a folder, or all that is in one, outside the project.

  - id: mirror-outside
    runs: rsync --delete*
    when: any(e.writes, isOutside(#) and not (# contains ":"))
    do:
      - ask: This deletes what differs in a folder outside the project.

  - id: open-up
    runs: chmod|chown|chgrp
    when: any(e.writes, isVital(#) or isSystem(#))
    do:
      - deny: Leave the permissions of my home folder and the system as they are.

  - id: open-up-outside
    runs: [chmod|chown|chgrp -R, "chmod *777|*666|*[ao]*+*w*"]
    when: any(e.writes, isOutside(#))
    do:
      - ask: This changes who may use files outside the project.

  - id: disk-tools
    runs:
      - mkfs|mkfs.*|mke2fs|mkswap|wipefs|blkdiscard|fdisk|sfdisk|sgdisk|parted
      - diskutil erase*|partition*|zero*|reformat
      - Format-Volume|Clear-Disk
    except: [--list, -l, print, --help, --version]
    do: disk

  - id: disk-files
    writes: /dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,mapper,md}*
    do: disk

  - id: piped-download
    runs:
      - curl|wget|iwr|irm | sh|bash|zsh|dash|ksh|fish|eval|source|.|iex|Invoke-Expression|pwsh|*SHELL
      - curl|wget | python|node|ruby|perl|php
    # These have a script of their own, and read the download as data.
    except: [python -c|-m, node|ruby|perl -e|-p, php -r, "*.sh|*.py|*.js|*.[cm]js|*.rb|*.pl|*.php"]
    do: download

  - id: download-as-script
    runs: [curl|wget | python -c …, curl|wget | node|ruby|perl -e …] # As in python -c "$(curl URL)".
    do: download

steps:
  download:
    - deny: Do not run a download unseen. Save it to a file, read it, and ask me.
  disk:
    - deny: That writes to a disk directly, and would destroy what is on it.
