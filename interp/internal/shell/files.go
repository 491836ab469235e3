package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
)

// Files lists the files that the line redirects to or from, and those that it names to programs.
func (l *Line) Files() []paths.File {
	files := slices.Clone(l.redirects)
	for _, c := range l.Commands {
		named, dir := c.named()
		for _, file := range named {
			if c.isLoaded {
				file.Access |= paths.Use
			}
			if file.Index = c.Index; !URL().MatchString(file.Path) {
				files = c.appendFile(files, dir, file)
			}
			if file.Access&paths.Delete != 0 {
				files = l.appendMishaps(files, c, dir, file)
			}
		}
	}
	return slices.DeleteFunc(files, func(file paths.File) bool { return l.isFilledIn(file.Path) })
}

// isFilledIn reports whether text has a loop's variable in it. Such text is left out, as the line also has it with each value filled in.
func (l *Line) isFilledIn(text string) bool {
	return l.looped != nil && slices.ContainsFunc(variableName().FindAllString(text, -1), func(name string) bool { return slices.Contains(l.looped, name) })
}

func (s scope) appendFile(files []paths.File, dir string, file paths.File) []paths.File {
	if s.isRemote {
		file.Access &^= paths.Write | paths.Delete
	}
	file.Path = strings.TrimPrefix(file.Path, "file://")
	if name := shown(file.Path); file.Access&(paths.Read|paths.Write) == 0 || slices.Contains([]string{"", "-", "{}", "…"}, name) || NotAFile().MatchString(name) {
		return files
	}
	file.HasWildcard = strings.ContainsAny(file.Path, "*?[")
	file.FollowsLink = file.Access&paths.Delete != 0 && (file.FollowsLink || strings.HasSuffix(strings.TrimSuffix("/"+file.Path, "."), "/"))
	file.Path, file.Name = shown(within(dir, file.Path)), shown(file.Name)
	if file.Missing != "" && !file.IsMishap || file.Access&paths.Write != 0 && file.Path == s.missing {
		file.Missing = file.Path
	}
	return append(files, file)
}

var (
	variableName = lazy.Regexp(`\$\w+`)
	rooted       = lazy.Regexp(`^(/|~|[A-Za-z]:[/\\])`)
	// FolderVariables gives the folder that each well-known variable stands for.
	FolderVariables = map[string]string{
		"$HOME": "~", "$USERPROFILE": "~", "$PWD": ".", "$TMPDIR": "/tmp", "$CLAUDE_PROJECT_DIR": paths.Top,
		"$CLAUDE_CONFIG_DIR": "~/.claude", "$XDG_CONFIG_HOME": "~/.config", "$APPDATA": "~/AppData/Roaming", "$LOCALAPPDATA": "~/AppData/Local",
	}
)

// withFolder writes out a variable at the start of a path.
func withFolder(name string) string {
	first, _, _ := strings.Cut(name, "/")
	if folder := FolderVariables[shown(first)]; folder != "" {
		return folder + name[len(first):]
	}
	return name
}

// within gives a path from the working folder.
func within(dir, name string) string {
	if name = withFolder(name); dir == "" || rooted().MatchString(name) {
		return name
	}
	return dir + "/" + name
}

// named lists what a command's arguments name, URLs too, and the folder from which that counts.
func (c *Command) named() (files []paths.File, dir string) {
	if (c.IsGuess || c.equivalent != nil) && c.program == unknown {
		return nil, ""
	}
	a := c.fileArgs()
	add := func(access paths.Access, names ...string) {
		for _, name := range names {
			files = append(files, paths.File{Path: name, Access: access})
		}
	}
	add(paths.Read, a.values("read")...)
	add(paths.Read|paths.Use, a.values("use")...)
	add(paths.Write, a.values("write")...)
	for _, value := range a.values("form") {
		add(paths.Read, attachment().FindStringSubmatch(value + "@")[1])
	}
	if a.leaf.has("code") {
		files = append(files, filesInCode(strings.Join(append(a.values("code"), c.stdin), "\n"))...)
	}
	if a.leaf.has("patch") {
		for _, match := range patchedFile().FindAllStringSubmatch(c.stdin, -1) {
			add(paths.Write, match[1])
		}
	}
	switch p := a.leaf.withOperands(); {
	case p.has("fetches"):
		add(paths.Read, slices.DeleteFunc(a.operands(), func(url string) bool { return !strings.HasPrefix(url, "file://") })...)
	case c.name == "find" && a.has("-delete"):
		add(paths.Write|paths.Delete, foundBy(c.argv)...)
	case p.has("shell") && !a.has("-c"):
		add(paths.Read, a.rest...)
	case !a.holds(p.traits["nofiles"]) && !p.has("wraps") && !p.has("evals") && !p.has("shell"):
		files = append(files, a.operandFiles(p)...)
	}
	return files, c.workDir(a)
}

// splitChangedFiles returns the operands that a command such as rm changes, and the command without them.
func (c *Command) splitChangedFiles() (files []string, bare *Command) {
	a := c.args()
	changed := map[string]bool{}
	if p := a.leaf.withOperands(); !p.has("target") && a.access(p)&paths.Write != 0 {
		for _, file := range a.operandFiles(p) {
			files, changed[file.Path] = append(files, file.Path), true
		}
	}
	a.words = slices.DeleteFunc(slices.Clone(a.words), func(w word) bool { return !w.isSubcommand && changed[w.text] })
	bare = new(*c)
	bare.parsed = &a
	return files, bare
}

// fileArgs reads the arguments of tar czf and dd if=x as the flags that they are.
func (c *Command) fileArgs() args {
	if !c.program.has("dashless") {
		return c.ownArgs()
	}
	argv := slices.Clone(c.argv)
	for i, arg := range argv {
		if name, _, isKey := strings.Cut(arg, "="); isWord(arg) && (i == 0 || isKey && c.program.flags["-"+name] != nil) {
			argv[i] = "-" + arg
		}
	}
	return readArgs(c.program, argv)
}

// withOperands returns the nearest program that says what it does with its operands, or else p.
func (p *program) withOperands() *program {
	for at := p; at != nil; at = at.parent {
		if slices.ContainsFunc([]string{"reads", "writes", "deletes", "nofiles", "wraps", "evals"}, at.has) {
			return at
		}
	}
	return p
}

// operandFiles lists the files that the operands name, by the traits of p.
func (a args) operandFiles(p *program) (files []paths.File) {
	access, operands := a.access(p), a.operands()
	if p.has("dashes") {
		a.words = slices.DeleteFunc(slices.Clone(a.words), func(w word) bool { return !w.afterDashes && !severalFiles().MatchString(w.text) })
		operands = a.operands()
	}
	if p.has("skip") && len(a.values("skip")) == 0 && len(operands) > 0 && (!p.has("modes") || !slices.ContainsFunc(a.flags, isMode)) {
		operands = operands[1:]
	}
	target := strings.Join(a.values("target"), "") + "/"
	switch last := len(operands) - 1; {
	case p.has("target") && target == "/" && last > 0:
		if target, operands = operands[last], operands[:last]; last > 1 {
			target += "/"
		}
	case p.has("output") && last > 0:
		files, operands = append(files, paths.File{Path: operands[last], Access: paths.Write}), operands[:last]
	case p.has("archive") && last > 0:
		files, operands = append(files, paths.File{Path: operands[0], Access: paths.Write}), operands[1:]
	case target == "/":
		target = ""
	}
	for _, name := range operands {
		if p.has("target") && target != "" {
			files = append(files, a.copyOf(name, target))
		}
		if base := a.values("base"); base != nil {
			name = within(base[0], name)
		}
		files = append(files, paths.File{Path: p.fileIn(name), Access: access | a.manner(p, name), FollowsLink: p.has("follows")})
	}
	for _, glob := range a.values("glob") {
		for _, dir := range orElse(operands, ".") {
			if !strings.HasPrefix(glob, "!") {
				files = append(files, paths.File{Path: dir + "/**/" + glob, Access: paths.Read | a.manner(p, glob)})
			}
		}
	}
	for _, f := range a.flags {
		if f.spec == nil && f.hasValue && access == paths.Read {
			files = append(files, paths.File{Path: f.value, Access: paths.Read | paths.Guess | a.manner(p, f.value)})
		}
	}
	return files
}

// isMode tells the mode of chmod -x from a flag.
func isMode(f flag) bool { return f.spec == nil && slices.Contains([]string{"-r", "-w", "-x"}, f.name) }

// access is what p does to its operands. Unless the table says otherwise, it reads them.
func (a args) access(p *program) (access paths.Access) {
	for trait, means := range map[string]paths.Access{"reads": paths.Read, "writes": paths.Write, "deletes": paths.Write | paths.Delete} {
		if a.holds(p.traits[trait]) || trait == "reads" && !p.has("reads") && !p.has("writes") && !p.has("deletes") {
			access |= means
		}
	}
	return access
}

// UsingFlag matches a flag whose value is a file that the program needs for itself, in any program.
var UsingFlag = lazy.Regexp(`(?i)^--?(?:[\w-]*-)?(?:env|dotenv|env-?file|key|key-?file|identity|cert|cert-?file|var-file|kubeconfig)$`)

// manner says whether one of p's files is only used, and whether it is a guess.
func (a args) manner(p *program, name string) (access paths.Access) {
	isUsing := slices.ContainsFunc(a.flags, func(f flag) bool {
		return f.spec == nil && (f.value == name || f.next == name) && UsingFlag().MatchString(f.name)
	})
	if isUsing || a.holds(p.traits["uses"]) {
		access |= paths.Use
	}
	if p == unknown || p.has("queries") || p.has("code") {
		access |= paths.Guess
	}
	return access
}

func (a args) copyOf(source, target string) paths.File {
	name := path.Base(onServer().ReplaceAllString(source, ""))
	if a.holds(a.leaf.traits["mirrors"]) && !onServer().MatchString(target) {
		if a.leaf.has("contents") || strings.HasSuffix(source, "/") || name == "." {
			name = "*"
		}
		return paths.File{Path: strings.TrimSuffix(target, "/") + "/" + name, Access: paths.Write | paths.Delete}
	}
	file := paths.File{Path: target, Name: name, Access: paths.Write}
	if strings.HasSuffix(target, "/") {
		file.Path, file.Name = target+name, ""
	}
	if a.holds(a.leaf.traits["spares"]) {
		file.Missing = file.Path
	}
	return file
}

var (
	// attachment finds the file in curl's @file, name=@file and name=<file.
	attachment  = lazy.Regexp(`(?s)^(?:(?:[\w.-]*=?@|[\w.-]*=<)([^;@]*).|.*)`)
	patchedFile = lazy.Regexp(`(?m)^(?:\+\+\+|---) (?:[ab]/)?([^\t\n]+)`)
	// onServer matches the host in host:path, and severalFiles a wildcard or the files that a command picks.
	onServer     = lazy.Regexp(`^[^/:]{2,}:`)
	severalFiles = lazy.Regexp(`\*|/…$`)
	// namedValue finds the file in @file and name=file.
	namedValue = lazy.Regexp(`^(?:[\w.-]+=@?|@)`)
	// LeftOutPath matches git's ways to leave a file out.
	LeftOutPath = lazy.Regexp(`^:(?:[!^]|\([\w,]*exclude)`)
)

// fileIn gives the path that an operand stands for.
func (p *program) fileIn(operand string) string {
	if LeftOutPath().MatchString(operand) {
		return ""
	}
	if _, name, ok := strings.Cut(operand, ":"); ok && p.has("revisions") {
		if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
			return name
		}
		return paths.Top + "/" + strings.TrimPrefix(name, "/")
	}
	if p == unknown {
		return namedValue().ReplaceAllString(operand, "")
	}
	return operand
}
