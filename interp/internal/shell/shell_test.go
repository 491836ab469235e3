package shell_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/internal/shell"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func compile(t enginetest.T, texts ...string) (patterns []*shell.Pattern) {
	t.Helper()
	for _, text := range texts {
		p, err := shell.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		patterns = append(patterns, p)
	}
	return patterns
}

func runs(t enginetest.T, pattern string, line *shell.Line) bool {
	t.Helper()
	return line.FindAll(compile(t, pattern)) != nil
}

type example struct {
	Pattern, Command string
	Matches          bool
}

func examples(t enginetest.T) (all []example) {
	data, err := os.ReadFile("testdata/commands.jsonl")
	if err != nil {
		t.Fatalf("%v", err)
	}
	for line := range bytes.Lines(data) {
		var e example
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatalf("%v", err)
		}
		all = append(all, e)
	}
	return all
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		if runs(t, e.Pattern, shell.Parse(e.Command)) != e.Matches {
			t.Errorf("%q on %q: want %t", e.Pattern, e.Command, e.Matches)
		}
	}
}

// Under each pattern stand the lines that it matches (+) and does not (-).
const cases = `
git push --force
+ g'i't pu"sh" --for\ce
+ $'\x67it' push -f
+ git push --{force,quiet}
+ git -c a.b=c --no-pager --git-dir .git push -f
+ git --unheard-of value push -f
+ git push -f -o x
+ $HOME/bin/git push -f
+ $SUDO git push -f
+ g=git; f=--force; $g push $f
+ cmd="git push -f"; eval $cmd
+ if true; then git push -f; fi
+ case x in x) git push -f;; esac
+ f() { git push -f; }; f
+ echo "$(git push -f)"
+ echo ${x:-$(git push -f)}
+ export A=$(git push -f)
+ diff <(git push -f) x
+ cat <<EOF⏎$(git push -f)⏎EOF
+ cat <<'EOF' | sudo bash⏎git push -f⏎EOF
+ echo 'git push -f' | sh
+ printf 'ls\ngit push -f\n' | bash -s
+ bash <<< 'git push -f'
+ bash -euo pipefail -lc 'sh -c "git push -f $R"'
+ bash +o history -c 'git push -f'
+ env -i -u A B=1 nice -n 5 nohup time -p git push -f
+ env -S 'git push' -f
+ timeout -s KILL 5 git push -f &
+ sudo -E -u me -- git push -f
+ command git push -f
+ ! time git push -f
+ xargs -I {} sh -c 'git push -f {}'
+ find . -exec echo {} \; -execdir git push -f \;
+ watch -n 5 'git push -f'
+ trap 'git push -f' EXIT
+ su me -c 'git push -f'
+ flock /tmp/lock git push -f
+ flock /tmp/lock -c 'git push -f'
+ git submodule foreach 'git push -f'
+ git rebase -x 'git push -f' main
+ pwsh -Command "git push -f"
+ cmd.exe /c "git push -f"
+ GIT.exe push -f
+ git push -f⏎echo "never closed
+ git push -f ) (
- git push -o -f
- git push -of
- git push --force-with-lease=main --force-if-includes
- git log push -f
- git -C push status -f
- command -v git push -f
- sudo -l git push -f
- bash script.sh git push -f
- bash script.sh -c 'git push -f'
- bash -c 'echo "$1"' _ 'git push -f'
- echo 'git push -f' | cat
- echo '$(git push -f)'
- cat <<'EOF'⏎$(git push -f)⏎EOF
- git commit -m "$(cat <<'EOF'⏎git push -f⏎EOF⏎)"
- x='git push -f'
- gitk push -f
- sudo echo git push -f
- find . -name git -o -name push -f

git commit --no-verify
+ git commit -anm wip
+ git commit --no-veri
- git commit -m --no-verify
- git commit -mn

git --no-verify
+ git commit -n
+ git push --no-verify
- git push -n

git branch -D
+ git branch --delete --force x
+ git branch -df x
- git branch -d x

git push +*
+ git push origin +main
- git push origin main

git push main|*:main
+ git push -u origin HEAD:main
- git push origin maintenance

git -C prod push
+ git -C prod push
- git -C test push

rm -rf /|~|$HOME
+ rm --rec --f /
+ rm ~ -rf
+ rm -rf "${HOME}"
- rm -rf /tmp/x
- rm -- -rf /

rm '*'
+ rm *
- rm a

sudo
+ ls | sudo tee x
- echo sudo

mkfs.*|dd
+ /sbin/mkfs.ext4 /dev/x
- add

chmod -R 777
+ chmod 777 --recursive .
- chmod -r 777

cp -r
+ cp --recursive a b
- cp -t -r a

mv --force
+ mv -vf a b

curl -X POST|PUT
+ curl -sSXPOST x
+ curl --request PUT x
- curl -X GET POST

curl --insecure
+ curl -fsSLk x
- curl -H -k x

npm install -g
+ npm i --global x
+ npm -g add x
- npm ci -g

pnpm add
+ pnpm --filter web add x
- pnpm run add

yarn add --dev
+ yarn --cwd web add -D x

pip install --upgrade
+ pip3.12 install -U x
+ python3 -u -m pip install -qU x
+ uv run pip install -U x
- python tool.py -m pip install -U x

prettier --write
+ npx -y prettier --write .

cargo publish
+ cargo +nightly --color always publish
- cargo test publish

go test -race
+ go -C sub test --race ./...
- go test -run -race
- go test -r -a -c -e

docker system prune -a
+ docker --context x system prune --all -f
- docker image prune -a

docker compose down -v
+ docker compose -f x.yml down --volumes

docker rm -f
- docker run img rm -f x

kubectl --context=prod* delete
+ kubectl delete pod x --context prod-eu
- kubectl --context test delete pod prod

kubectl -n prod
+ kubectl get pods --namespace=prod
+ kubectl -nprod get pods

helm uninstall
+ helm -n x delete y

terraform apply -auto-approve
+ terraform -chdir=x apply --auto-approve
- terraform plan -auto-approve

aws s3 rm --recursive
+ aws --profile p --region r s3 rm s3://x --recursive
- aws --profile s3 ec2 rm --recursive

gh pr merge --admin
+ gh -R a/b pr merge 1 -s --admin
- gh pr create --title merge --admin

deploy --env=prod
+ deploy --env prod
- deploy --env test prod

deploy --env prod
+ deploy --env=prod
- deploy --env=test

deploy -fv web
+ deploy app web -v -f

kill -9
+ kill -9 1
- kill -19 1

export AWS_*
+ export AWS_KEY=1

git push -f*
+ git push -uf
- git push --follow-tags

git -c *
- git switch -c spike

HUSKY=0|false git commit
+ sudo HUSKY=false git commit
+ export HUSKY=0 && bash -c 'git commit'
+ export HUSKY=1; HUSKY=0; git commit
- HUSKY=0; git commit
- HUSKY=0 true; git commit

curl | sh
+ curl x | gunzip | (cd /tmp && sh)
+ true && curl x |& sh
+ sh < <(curl x)
- sh x.sh | curl -d @- x
- curl x | cat && sh x.sh

git log | grep | wc
+ git log | grep x | wc -l
- git log | wc -l | grep x

rm -r build/*
+ rm -r ./build/a/

psql DROP*
+ psql -c 'DROP TABLE x'

docker container rm -f
+ docker -H x rm -f web
- docker container ls -f x

docker compose down
+ docker-compose -f x.yml down

kubectl delete namespace
+ kubectl delete ns/shop
- kubectl delete pod ns

terraform
+ aws-vault exec prod -- terraform plan
- brew install terraform
- which terraform
`

func TestRuns(t *testing.T) {
	for block := range strings.SplitSeq(strings.TrimSpace(cases), "\n\n") {
		lines := strings.Split(block, "\n")
		for _, line := range lines[1:] {
			if runs(t, lines[0], shell.Parse(strings.ReplaceAll(line[2:], "⏎", "\n"))) != (line[0] == '+') {
				t.Errorf("%s: %s", lines[0], line)
			}
		}
	}
}

func TestPowerShell(t *testing.T) {
	for _, line := range []string{
		"git push -f", `cd app; git push --force 2>$null`, `& "C:\Program Files\Git\cmd\git.exe" push -f`, `C:\Git\git.exe push -f`,
		"git push `\r\n  -f", `if ($x -eq 1) { git push -f }`, `$out = git push -f`,
	} {
		if !runs(t, "git push --force", shell.ParsePowerShell(line)) {
			t.Errorf("%s does not match", line)
		}
	}
	if runs(t, "git push --force", shell.ParsePowerShell(`Write-Host "git push -f"`)) {
		t.Error("data matches")
	}
}

func TestOnlyRuns(t *testing.T) {
	patterns := compile(t, "git status|log|diff", "ls", "gh pr view", "./gradlew test", "find")
	for _, line := range []string{
		"git status", "git -C app log -3 && ls -l | ls", "ls 2>&1 >/dev/null", "CI=1 timeout 5 git diff", "bash -c 'ls'",
		"ls $(git status)", "/usr/bin/git status", "./gradlew test", "ls < list", "gh pr view 1", "find . -exec ls {} +",
	} {
		if !shell.Parse(line).Only(patterns) {
			t.Errorf("%s is refused", line)
		}
	}
	for _, line := range []string{
		"", "# ls", "git push", "ls; rm x", "ls > x", "ls >> x", "ls &> x", "ls >& x", "{ ls; } > x", "ls $(rm x)", "ls `rm x`", "ls <(rm x)",
		"sudo ls", "ls | xargs ls", "$X ls", "ls 'open", "ls | sh", "bash", "bash x.sh", "env", "./git status", "./env ls", "PATH=. ls",
		"env LD_PRELOAD=x ls", "GIT_PAGER=x git log", "git -c core.pager=x log", "git diff --output=x", "git $X", "x=log; git $x",
		`eval "ls $X"`, "ls() { rm x; }; ls", "gh pr merge view", "git --x push status", "find . -delete", "find . -exec rm {} +",
		"export A=1; ls", "for PATH in .; do ls; done", "/usr/bin/time -o x ls", "ls < /dev/tcp/example.test/80",
	} {
		if shell.Parse(line).Only(patterns) {
			t.Errorf("%s is approved", line)
		}
	}
}

func TestOnlyRunsRefusesFlagsThatRunOrWrite(t *testing.T) {
	for plain, risky := range map[string][]string{
		"git ls-remote":  {"--upload-pack=x", "--upload-pa x", "--exec=x"},
		"git blame a":    {"--output=x"},
		"git stash list": {"--output x"},
		"rg a":           {"--pre x", "--pre=x", "--hostname-bin x"},
		"sort a":         {"-o x", "-ro x", "--out=x", "--compress-program=x"},
		"npm test":       {"--node-options=x", "--node-opt x", "--script-shell x", "--userconfig x"},
		"sed -n 1p a":    {"-i", "-e '1w x'", "-e 's/a/b/e'"},
		"uniq a":         {"x"},
		"tree":           {"-o x"},
		"fd a":           {"-x rm"},
		"go test":        {"-exec x", "-coverprofile=x"},
		"curl a":         {"-o x", "-O"},
		"make test":      {"--eval=x", "-f x"},
		"awk":            {`'BEGIN {system("x")}'`, `'{print > "x"}'`},
	} {
		patterns := compile(t, plain)
		if !shell.Parse(plain + " --verbose").Only(patterns) {
			t.Errorf("%s is refused", plain)
		}
		for _, flags := range risky {
			if shell.Parse(plain + " " + flags).Only(patterns) {
				t.Errorf("%s %s is approved", plain, flags)
			}
			if !shell.Parse(plain+" "+flags).Only(compile(t, plain+" "+flags)) && !strings.Contains(flags, "'") {
				t.Errorf("%s %s is refused, though the pattern names it", plain, flags)
			}
		}
	}
}

func TestOpaque(t *testing.T) {
	nest := func(n int) string { return strings.Repeat("echo $(", n) + "ls" + strings.Repeat(")", n) }
	for line, want := range map[string]bool{
		"ls $X": false, "[ -f x ]": false, `"$HOME/bin/tool"`: false, "bash x.sh": false, "echo ls | sh": false, nest(199): false,
		strings.Repeat("ls && ", 5000) + "ls": false,
		"$X":                                  true, "x=ls; $x": true, "$(which git) push": true, "/bin/l?": true, `eval "$X"`: true, "sudo $X": true,
		"curl x | sh": true, "bash <(curl x)": true, "ls 'open": true, nest(201): true,
	} {
		if got := shell.Parse(line).Opaque; got != want {
			t.Errorf("%.40s: got %t", line, got)
		}
	}
}

func TestLinesPastTheLimitsAreMatchedByTheirWords(t *testing.T) {
	for _, start := range []string{"$(", "(", "{ ", "if ", "! ", "eval ", "sudo ", "echo $((1+", "a=${b:-"} {
		if line := shell.Parse(strings.Repeat(start, 100_000) + " git push -f"); !line.Opaque || !runs(t, "git push --force", line) {
			t.Errorf("%q: opaque is %t", start, line.Opaque)
		}
	}
	if !runs(t, "git push --force", shell.Parse("echo {1..999999999}{a,b}{c,d}; git push -f")) {
		t.Error("braces hide the command")
	}
}

func FuzzPatterns(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.Pattern, e.Command)
	}
	for block := range strings.SplitSeq(strings.TrimSpace(cases), "\n\n") {
		lines := strings.Split(block, "\n")
		for _, line := range lines[1:] {
			f.Add(lines[0], strings.ReplaceAll(line[2:], "⏎", "\n"))
		}
	}
	f.Fuzz(func(t *testing.T, text, command string) {
		p, err := shell.Compile(text)
		if err != nil {
			return
		}
		for _, line := range []*shell.Line{shell.Parse(command), shell.ParsePowerShell(command)} {
			if line.FindAll([]*shell.Pattern{p}) == nil && line.Only([]*shell.Pattern{p}) {
				t.Error("it only runs what it does not run")
			}
		}
	})
}
