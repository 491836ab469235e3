package main

import (
	"fmt"
	"strings"
)

var usualRules = []string{
	"git push --force", "git reset --hard", "git clean --force", "git branch -D", "git commit --no-verify",
	"rm -rf /", "chmod -R 777", "npm publish", "cargo publish", "docker system prune",
	"kubectl delete", "helm uninstall", "terraform destroy", "aws s3 rm", "gh repo delete",
	"pip install --break-system-packages", "shutdown", "mkfs", "dropdb", refused,
}

// The commands are harmless, as the client really runs them. Only a parser can tell that the second is, and the third names a file that is not there.
const (
	unconcerned = "echo hello && pwd"
	concerned   = "echo git push --force && pwd"
	refused     = "cat .env"
)

// rules returns the usual ones, and made-up ones up to the count. Half of those are about git.
func rules(count int) []string {
	all := append([]string(nil), usualRules...)
	for i := len(all); i < count; i++ {
		all = append(all, fmt.Sprintf([]string{"program%d deploy --now", "git alias%d --force"}[i%2], i))
	}
	return all
}

func manifest(patterns []string) string {
	var text strings.Builder
	text.WriteString("name: guard\nhooks:\n")
	for _, pattern := range patterns {
		fmt.Fprintf(&text, "  - runs: %s\n    do:\n      - deny: Do not run %[1]s.\n", pattern)
	}
	return text.String()
}

// lockRule looks at a file's name, and not at what is written.
const lockRule = "  - path: \"*.lock\"\n    do:\n      - deny: Leave lock files alone.\n"

const (
	keysPattern = `AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|sk-[A-Za-z0-9]{32}|-----BEGIN [A-Z ]*PRIVATE KEY`
	keysRule    = "  - tool: Write\n    when: e.content matches '" + keysPattern + "'\n    do:\n      - deny: Keep keys out of files.\n"
)
