package shell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
)

// quotedText is a text in a script of another language, such as Python.
const quotedText = `(?:"[^"\n]*"|'[^'\n]*')`

var (
	quotedPath = lazy.Regexp("[\"'`]([\\w~@:+*/-]*[./][^\\s\"'`(){}$%\\\\]*\\w)[\"'`]")
	writesFile = lazy.Regexp(`(?i)write_?(file|text|bytes)|File\.write|appendFile|put_contents|unlink|rmtree|rmSync|os\.(remove|rename)|\.(?:save|to_csv|to_excel)\(|open\((?:[^()]|\([^()]*\))*["'](?:[wax]b?|r\+|>+)["']`)
	anyQuoted  = lazy.Regexp(quotedText)

	// CodeUses has the calls by which a path in a script gets its direction. The first that fits decides.
	CodeUses = []CodeUse{
		{lazy.Regexp(`\b(?:load_dotenv|dotenv\W*\.\w+|loadEnvFile|load_cert_chain|exists\w*|isfile|chmod\w*)\([^()]*$`), anything, paths.Read | paths.Use},
		{lazy.Regexp(`\b(?:copy\w*|cp\w*|move\w*|rename\w*|os\.replace)\([^()]*, ?$`), anything, paths.Write},
		{lazy.Regexp(`\b(?:move\w*|rename\w*|os\.replace)\($`), anything, paths.Read | paths.Write},
		{lazy.Regexp(`(?:\b(?:to_\w+|save\w*|export\w*|\w*[wW]rite(?:r|_?[fF]ile\w*|Stream)|imwrite|appendFile\w*|file_put_contents|truncate\w*)|(?:File|[wW]riter)\.write)\((?:\w+=)?$`), anything, paths.Write},
		{lazy.Regexp(`(?:open|File)\($`), lazy.Regexp(`^, ?(?:mode=)?["'][wax][bt+]*["']`), paths.Write},
		{lazy.Regexp(`(?:open|File)\($`), lazy.Regexp(`^, ?(?:mode=)?["']r[bt]?\+`), paths.Read | paths.Write},
		{lazy.Regexp(`Path\($`), lazy.Regexp(`^\)\.(?:write_|touch|unlink|rename|replace|open\(["'][wax])`), paths.Write},
		{lazy.Regexp(`Path\($`), lazy.Regexp(`^\)\.read_`), paths.Read},
		{lazy.Regexp(`\b(?:open|\w*[rR]ead\w*|load\w*|Document|Presentation|file_get_contents|copy\w*|cp\w*)\($`), lazy.Regexp(`^(?:\)|, ?(?:["'{]|\w+=))`), paths.Read},
	}
	anything = lazy.Regexp(``)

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

// A CodeUse says what a script does to a path, by the code just before its quotes and just after them.
type CodeUse struct {
	Before, After func() *regexp.Regexp
	Access        paths.Access
}

// filesInCode takes each text in a script that looks like a path for a file that it opens, and adds those that it plainly deletes.
func filesInCode(code string) (files []paths.File) {
	if code == "" {
		return nil
	}
	guess := paths.Read | paths.Guess
	if writesFile().MatchString(code) {
		guess |= paths.Write
	}
	for _, match := range quotedPath().FindAllStringSubmatchIndex(code, -1) {
		before, after := code[max(match[0]-limits.CodeContext, 0):match[0]], code[match[1]:min(match[1]+limits.CodeContext, len(code))]
		file := paths.File{Path: code[match[2]:match[3]], Access: guess}
		if i := slices.IndexFunc(CodeUses, func(use CodeUse) bool { return use.After().MatchString(after) && use.Before().MatchString(before) }); i >= 0 {
			file.Access = CodeUses[i].Access
		}
		files = append(files, file)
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
