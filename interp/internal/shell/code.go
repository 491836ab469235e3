package shell

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
)

// quotedText is a text in a script of another language, such as Python.
const quotedText = `(?:"[^"\n]*"|'[^'\n]*')`

var (
	quotedPath = lazy.Regexp("[\"'`]([\\w~@:+*/-]*[./][^\\s\"'`(){}$%\\\\]*\\w)[\"'`]")
	writesFile = lazy.Regexp(`(?i)write_?(file|text|bytes)|File\.write|appendFile|put_contents|unlink|rmtree|rmSync|os\.(remove|rename)|open\((?:[^()]|\([^()]*\))*["'](?:[wax]b?|r\+|>+)["']`)
	anyQuoted  = lazy.Regexp(quotedText)

	// CodeHome matches the ways in which a script names the home folder.
	CodeHome = lazy.Regexp(`(?:pathlib\.)?Path\.home\(\)|(?:os|require\(["'](?:node:)?os["']\))\.homedir\(\)|Dir\.home|process\.env\.HOME|\$ENV\{HOME\}|` +
		`(?:os\.environ|ENV)\[["']HOME["']\]|(?:os\.)?(?:environ\.get|getenv)\(["']HOME["']\)`)
	// CodeDeletion matches a call that deletes. Its groups are the quoted parts of the path, and the sign before a part that is not quoted.
	CodeDeletion = lazy.Regexp(`(?:\b(?:rmtree|remove_tree|rimraf|rm_rf?|rm(?:dir)?Sync|unlink(?:Sync)?|os\.(?:remove(?:dirs)?|rmdir))|\.(?:rm|removeSync))[ (]{1,3}` +
		`(?:[\w.]+(?:\(["']path["']\)\.\w+)?\(){0,3}((?:r?` + quotedText + `[ )]{0,3}[/,+] ?){0,8}r?` + quotedText + `)([ )]{0,3}[/+])?`)
	// CodeCommand matches a call that runs a command. Its group is the quoted line, or the quoted words.
	CodeCommand = lazy.Regexp(`\b(?:system|popen|shell_exec|exec(?:File)?Sync|spawnSync|subprocess\.\w+|do shell script)[ (\[]{1,3}` +
		`(` + quotedText + `(?:, ?\[?` + quotedText + `){0,12})`)
)

// filesInCode takes each text in a script that looks like a path for a file that it opens, and adds those that it plainly deletes.
func filesInCode(code string) (files []paths.File) {
	if code == "" {
		return nil
	}
	access := paths.Read
	if writesFile().MatchString(code) {
		access |= paths.Write
	}
	for _, match := range quotedPath().FindAllStringSubmatch(code, -1) {
		files = append(files, paths.File{Path: match[1], Access: access})
	}
	for _, match := range CodeDeletion().FindAllStringSubmatch(CodeHome().ReplaceAllString(code, `"~"`), -1) {
		parts := unquoted(match[1])
		if match[2] != "" {
			parts = append(parts, "…")
		}
		files = append(files, paths.File{Path: strings.Join(parts, "/"), Access: paths.Write | paths.Delete})
	}
	return files
}

// guessCommandsIn follows a one-line script that hands a command to the system.
func (r *reader) guessCommandsIn(code string) {
	for _, match := range CodeCommand().FindAllStringSubmatch(code, -1) {
		if words := unquoted(match[1]); len(words) == 1 {
			r.guess(func() { r.script(words[0]) })
		} else {
			r.guess(func() { r.run(words, input{}) })
		}
	}
}

func unquoted(code string) (texts []string) {
	for _, text := range anyQuoted().FindAllString(code, -1) {
		texts = append(texts, text[1:len(text)-1])
	}
	return texts
}
