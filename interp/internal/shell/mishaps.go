package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
)

// A failedCd is a cd after which the line goes on whether or not it has worked. The zero value is none.
type failedCd struct {
	from, to string
	index    int
}

var (
	// VariableUse matches a word of a line. Its second group is a variable that is simply used. The others are one that is tested, set or given a default.
	VariableUse     = lazy.Regexp(`-[nzdef] "?\$\{?(\w+)|\$([A-Za-z_]\w*|\{[A-Za-z_]\w*\})|(\w+)`)
	unknownVariable = lazy.Regexp(unknowable + `\$\w+`)
	stopsAtUnset    = lazy.Regexp(`\b(?:set|sh|bash) -[a-z]*u|nounset`)
	stopsAtFailure  = lazy.Regexp(`\b(?:set|sh|bash) -[a-z]*e|errexit|(?i:ErrorAction\w*[ ='"]+Stop)`)
)

// carelessness says which of a line's mistakes would go unnoticed.
type carelessness struct {
	// unchecked has the variables that nothing in the line sets or tests.
	unchecked map[string]bool
	goesOn    bool
	// firstNamed has the first command that names each folder. One such as mkdir or git clone may have made it.
	firstNamed map[string]int
}

func (l *Line) careless() *carelessness {
	if l.carelessness != nil {
		return l.carelessness
	}
	used, checked := map[string]bool{}, map[string]bool{}
	if strings.Contains(l.text, "$") && !stopsAtUnset().MatchString(l.text) {
		for _, match := range VariableUse().FindAllStringSubmatch(l.text, -1) {
			used["$"+strings.Trim(match[2], "{}")], checked["$"+match[1]+match[3]] = true, true
		}
	}
	maps.DeleteFunc(used, func(name string, _ bool) bool { return checked[name] || FolderVariables[name] != "" })
	l.carelessness = &carelessness{used, !stopsAtFailure().MatchString(l.text), map[string]int{}}
	for _, c := range slices.Backward(l.Commands) {
		for _, arg := range c.argv {
			l.carelessness.firstNamed[stem(arg)] = c.Index
		}
	}
	return l.carelessness
}

// appendMishaps adds what a deletion comes to if its variables are empty, or if the cd before it has failed.
func (l *Line) appendMishaps(files []paths.File, c *Command, dir string, file paths.File) []paths.File {
	if len(dir) > limits.MaxPathLength {
		return files
	}
	emptied := func(text string) string {
		if !strings.Contains(text, unknowable) {
			return text
		}
		return unknownVariable().ReplaceAllStringFunc(text, func(variable string) string {
			if l.careless().unchecked[shown(variable)] {
				return ""
			}
			return variable
		})
	}
	file.IsMishap = true
	if other := file; emptied(dir) != dir || emptied(file.Path) != file.Path {
		other.Path = emptied(file.Path)
		files = c.appendFile(files, emptied(dir), other)
	}
	if c.cd.to != "" && dir == c.dir && !strings.Contains(c.cd.to, unknowable) && l.careless().goesOn && l.careless().firstNamed[stem(c.cd.to)] >= c.cd.index {
		file.Missing = c.cd.to
		files = c.appendFile(files, c.cd.from, file)
	}
	return files
}

// stem gives the name of a folder, which is also that of its archive or repository.
func stem(file string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	return name
}
