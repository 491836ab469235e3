name: safe-shell
description: Keeps Claude from wiping your home folder, the system or the whole project, from changing the permissions of your home folder or the system, from destroying disks, from running downloads unseen, and from ending programs by name.
limits: It does not see a download that a later command runs, or what a script in a file does. In the project, undo-files brings back what a script deletes. The mod does not know the value of a variable that is set elsewhere, and so judges a deletion as if the variable were empty.
license: MIT
exceptions: true

options:
  outside:
    type: list
    extend: true
    default:
      - //*
      - "!//{tmp,var/tmp,var/folders,private/tmp,private/var/folders}/*"
      - "~"
      - "!~/{tmp,.cache,.npm,.gradle/caches,Library/Caches,Library/Developer/Xcode/DerivedData}"
      - "!~/AppData/Local/{Temp/*,npm-cache}"
      - "!."
    description: Where Claude may delete folders, or change their permissions, only with your approval.

let:
  isOutside(path): glob(path, options.outside)
  isSystem(path): isOutside(path) and glob(path, ["//{etc,private/etc,bin,sbin,boot,lib,lib64,System}", "//usr/{bin,sbin,lib}", "//{Windows,Program Files*,ProgramData}"])
  isTop(path): trimSuffix(path, "/") == "" or trimSuffix(path[1:], "/") == ":"
  isWholeSystemFolder(path): isTop(path) or isSystem(path) and (isTop(dirname(path)) or dirname(path) in ["/usr", "/private"])
  holds(folder, path): hasPrefix(lower(path) + "/", trimSuffix(lower(folder), "/") + "/")
  isVital(path): holds(path, env.HOME) or holds(path, dirname(session.root)) or isWholeSystemFolder(path)
  isProject(path): relative(path) == "."
  isSeveral(path): isPicked(path) or path contains "*"
  hasVariable(path): path contains "$"
  deletedOutside: filter(e.deletes, isOutside(#))

hooks:
  - id: empty-variable
    tool: any-shell
    when: any(e.deletes, hasVariable(#)) and any(e.deletes, isVital(#) or isProject(#))
    do:
      - deny: If the variable is empty, that deletes far more than you mean. Write it as ${NAME:?}, or spell the path out.

  - id: wipe
    tool: any-shell
    when: any(e.deletes, isVital(#))
    do:
      - deny: "That would delete my home folder, part of the system, or a folder above the project: ${{ find(e.deletes, isVital(#)) }}"

  - id: open-up
    runs: chmod|chown|chgrp
    when: any(e.writes, isVital(#))
    do:
      - deny: Leave the permissions of my home folder and the system as they are.

  - id: whole-project
    tool: any-shell
    when: any(e.deletes, isProject(#)) and not runs(["mv", "git rm|mv"])
    do:
      - ask: This deletes all that is in the project, or would if a cd before it failed.

  - id: system-file
    tool: any-shell
    when: any(e.deletes, isSystem(#)) or runs("chmod|chown|chgrp") and not runs("find . -type f") and any(e.writes, isSystem(#))
    do:
      - ask: This deletes a file of the system, or changes who may use it.

  - id: delete-outside
    runs: [rm -r, find, rimraf, rclone purge|delete, python|node|deno|bun|ruby|perl|php]
    when: len(deletedOutside) > 0
    do:
      - ask: "This deletes a folder, or all that is in one, outside the project: ${{ first(deletedOutside) }}"

  - id: delete-many-outside
    runs: rm|shred|srm
    when: len(deletedOutside) > 1 or any(deletedOutside, isSeveral(#))
    do:
      - ask: "This deletes several files outside the project: ${{ first(deletedOutside) }}"

  - id: mirror-outside
    runs: [rsync --del*, rclone sync, aws s3 sync --delete]
    when: len(deletedOutside) > 0
    do:
      - ask: "This deletes what differs in a folder outside the project: ${{ first(deletedOutside) }}"

  - id: open-up-outside
    runs: [chmod|chown|chgrp -R, "chmod *777|*666|*[ao]*+*w*"]
    when: any(e.writes, isOutside(#))
    do:
      - ask: This changes who may use files outside the project.

  - id: disk-tools
    runs:
      - mkfs|mkfs.*|newfs*|mke2fs|mkswap|blkdiscard|fdisk|gdisk|sfdisk|sgdisk|parted /dev/*|$*
      - wipefs --all|--offset /dev/*|$*
      - lvremove|vgremove|pvremove|lvreduce|pvcreate
      - zfs|zpool destroy
      - cryptsetup luksFormat|luksErase|erase /dev/*|$*
      - mdadm --create|--zero-superblock
      - btrfs subvolume delete
      - nvme format|sanitize
      - diskutil erase*|delete*|partition*|zero*|random*|secureErase|reformat
      - Format-Volume|Clear-Disk|Remove-Partition
    except: [--list, --list-free, --dump, --json, print, --print, --verify, --no-act, --dry-run, -WhatIf, --test, "$*.img", --help, --version]
    do: disk

  - id: disk-files
    writes: //dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,mapper,md}*
    do: disk

  - id: piped-download
    runs:
      - curl|wget | sh|bash|zsh|dash|ksh|fish|eval|source|.|pwsh|*SHELL
      - curl|wget | python|node|ruby|perl|php
    # These have a script of their own, and read the download as data.
    except: [python -c|-m, node|ruby|perl -e|-p, php -r, "*.sh|*.py|*.js|*.[cm]js|*.rb|*.pl|*.php"]
    do: download

  - id: download-as-script
    runs: curl|wget
    when: runsDownload()
    do: download

  - id: kill-by-name
    runs: [pkill|killall *, taskkill /IM|/im|//IM, kill -9|-KILL -1]
    except: [-f, -P, -F, -n, -o, -l, -0, -HUP, -USR1, -USR2, --help]
    do: namesakes

  - id: kill-all-of-a-kind
    runs:
      - pkill node|python|python3|java|ruby|php|bun|deno|npm|bash|zsh|chrome|firefox|code|claude
      - pgrep|pidof|grep node|python|python3|java|ruby|php|bun|deno|npm|bash|zsh|chrome|firefox|code|claude | kill
      - Get-Process|Get-CimInstance|Get-WmiObject | kill
      - wmic process delete|terminate
    except: [-P, -n, -o, -0]
    unless: runs("Get-Process -Id") or lower(e.command) contains "processid="
    do: namesakes

steps:
  download:
    - deny: Do not run a download unseen. Save it to a file, read it, and ask me.
  disk:
    - deny: That writes to a disk directly, and would destroy what is on it.
  namesakes:
    - ask: This ends every program of that name, also those that you have started yourself.
