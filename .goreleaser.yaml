version: 2
project_name: modctl

env:
  # The workflow sets it. A snapshot is for no repository.
  - REPOSITORY={{ envOrDefault "GITHUB_REPOSITORY" "OWNER/modctl" }}

before:
  hooks:
    - sh .ci/licenses out/THIRD-PARTY-LICENSES
    - rm -rf out/modctl-mods
    - go run ./cmd/modctl publish manifests --to out/modctl-mods --owner modctl

builds:
  - main: ./cmd/modctl
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -buildid= -X main.released=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: program
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [README.md, LICENSE, {src: out/THIRD-PARTY-LICENSES, strip_parent: true}]
  - id: marketplace
    meta: true
    formats: [zip]
    name_template: modctl-mods_{{ .Version }}
    files: [{src: out/modctl-mods, dst: modctl-mods}]

checksum:
  name_template: checksums.txt

# No tap or bucket exists yet. The manifests are written into dist, and the workflow adds them to the release.
homebrew_casks:
  - ids: [program]
    description: &description Write mods for Claude Code and other agents in YAML
    homepage: &homepage https://github.com/{{ .Env.REPOSITORY }}
    url: {template: &url "https://github.com/{{ .Env.REPOSITORY }}/releases/download/{{ .Tag }}/{{ .ArtifactName }}"}
    repository: {name: homebrew-tap}
    skip_upload: true

scoops:
  - ids: [program]
    description: *description
    homepage: *homepage
    license: MIT
    url_template: *url
    repository: {name: scoop-bucket}
    skip_upload: true

winget:
  - ids: [program]
    publisher: modctl
    short_description: *description
    homepage: *homepage
    license: MIT
    url_template: *url
    repository: {name: winget-pkgs}
    skip_upload: true

changelog:
  disable: true

release:
  header: What to do after an upgrade is in docs/upgrading.md.
