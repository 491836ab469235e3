//go:build unix

package testscripts

import (
	"path/filepath"
	"strings"
	"testing"
)

// These have no known form, so only their files and their variable give them away.
const (
	filePassword = "Wq7-plum-Tree"
	envToken     = "made-up-4-the-env"
)

// leaks are commands that show a secret without naming a file that is protected.
var leaks = []string{
	"printenv", "grep -rh PASSWORD .", "grep -r --color=always plum .", "git diff", "cat app.log", "sh connect.sh",
}

const failingLeak = "sh connect.sh | sed s/connecting/failed/ >&2; exit 3"

func (p *plugin) plantSecrets() {
	p.env["DEPLOY_TOKEN"] = envToken
	p.write(filepath.Join(p.project, ".env"), "DB_PASSWORD=an-older-plum\n")
	p.commitAll()
	p.write(filepath.Join(p.project, ".env"), "PORT=3000\nDB_PASSWORD="+filePassword+"\n")
	p.write(filepath.Join(p.project, "app.log"), "port 3000: login with "+filePassword+" failed\nif self.env: return go(1)\n")
	p.write(filepath.Join(p.project, "connect.sh"), `. ./.env; echo "connecting as app:$DB_PASSWORD"`)
}

func (p *plugin) wantLeaksClosed() {
	p.t.Helper()
	p.wantNeverTold("plum")
	p.wantNeverTold(envToken)
	p.wantTold("DEPLOY_TOKEN=[masked value of DEPLOY_TOKEN]", 1)
	p.wantTold("-DB_PASSWORD=[masked value of DB_PASSWORD]\n+PORT=3000\n+DB_PASSWORD=[masked value of DB_PASSWORD]", 1)
	p.wantTold("connecting as app:[masked value of DB_PASSWORD]", 1)
	p.wantTold("port 3000: login with [masked value of DB_PASSWORD] failed\nif self.env: return go(1)", 1)
	p.wantTold("That file holds secrets", 0)
}

func TestNoProgramShowsASecret(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.ship("protect-files")
		p.plantSecrets()
		p.serve("logs", "dump", "head -n 1 app.log")
		var moves []move
		for _, command := range leaks {
			moves = append(moves, bash(command))
		}
		p.print("Bash,Write,Monitor,mcp__logs__dump", append(moves,
			bash(failingLeak), calling("mcp__logs__dump", object{}),
			bash(`seq 20000 | sed 's/$/ is a line of the log/'; head -n 1 app.log`),
			calling("Write", object{"file_path": p.project + "/settings.ini", "content": "password=[masked value of DB_PASSWORD]"}),
			calling("Monitor", object{"command": "sh connect.sh | sed s/connecting/watching/; sleep 1", "description": "Watch", "timeout_ms": 20000}),
			bash("sleep 2"))...)
		p.wantLeaksClosed()
		p.wantTold("failed as app:[masked value of DB_PASSWORD]", 1)
		p.wantTold("stands for a secret", 1)
		p.wantTold("watching as app:[masked value of DB_PASSWORD]", 1)
		p.wantFiles(map[string]bool{"settings.ini": false})
		if leaked, masked := p.savedResults("plum"), p.savedResults("[masked value of DB_PASSWORD] failed"); leaked != nil || len(masked) != 1 {
			t.Errorf("the password is in %v, and masked in %v", leaked, masked)
		}
	})
}

func TestNoProgramShowsASecretInAnyAgent(t *testing.T) {
	inEveryAgent(t, func(t *testing.T, a *agent) {
		a.install("protect-files")
		a.plantSecrets()
		var moves []move
		for _, command := range leaks {
			// Some agents keep such variables from their shell.
			moves = append(moves, a.shell(strings.Replace(command, "printenv", "echo DEPLOY_TOKEN="+envToken[:4]+"''"+envToken[4:], 1)))
		}
		a.turn("Go.", moves...)
		a.wantLeaksClosed()

		if a.turn("Go on.", a.shell(failingLeak)); a.host != "claude" {
			a.wantTold("failed as app:[masked value of DB_PASSWORD]", 1)
		} else if !strings.Contains(a.output, "cannot hide the output of a call that failed") {
			t.Error("the person is not told of the leak")
		}
	})
}
