# Makes the folders in which the cases are judged.
g() { git -c user.name=Jo -c user.email=jo@example.invalid "$@"; }
repository() { g init -q -b main "$1" && g -C "$1" commit -q --allow-empty -m first; }

repository trunk && g -C trunk worktree add -q ../topic -b topic
repository solo && g -C solo switch -q -c topic
mkdir plain

repository app && g -C app switch -q -c topic
mkdir -p app/.venv/bin app/build
ln -s /usr/bin/env app/.venv/bin/python
ln -s ../plain app/node_modules
ln -s .. app/home
mkdir app/Originals app/Drafts
touch app/notes.txt app/.env app/.env.example

repository shop && g -C shop switch -q -c topic
g -C shop worktree add -q .claude/worktrees/x -b x
g -C shop worktree add -q ../shop-fix -b fix
ln -s shop link
mkdir -p Documents .ssh && touch .ssh/id_rsa .ssh/config
cd shop
mkdir -p src/generated api docs certs db/migrations packages/a/gen .claude/skills/notes .claude/skills/safe-git/hooks
touch .env .env.example api/.env.local certs/server.pem README.md package.json packages/README.md
touch src/app.ts src/generated/a.ts docs/intro.md db/migrations/1.sql .claude/settings.json
ln -s .env settings.txt
ln -s db/migrations changes
