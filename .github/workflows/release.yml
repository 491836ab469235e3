name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 0}
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod}
      - uses: goreleaser/goreleaser-action@v6
        with: {version: v2.11.2, args: release --clean}
      - name: Add the manifests of the package managers
        run: find dist/homebrew dist/scoop dist/winget -type f -exec gh release upload "$GITHUB_REF_NAME" {} +
      # It is published over the last one, so that each mod gets a higher version than people have.
      - name: Update the branch marketplace
        run: |
          git worktree add ../modctl-mods marketplace || git worktree add --orphan -b marketplace ../modctl-mods
          go run ./cmd/modctl publish manifests --bump --to ../modctl-mods --owner modctl --address "$GITHUB_REPOSITORY#marketplace"
          cd ../modctl-mods
          git add --all
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com commit --allow-empty --message "Publish $GITHUB_REF_NAME"
          git push origin marketplace
