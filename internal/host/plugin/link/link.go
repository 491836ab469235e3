// Package link gathers the declarations of the JavaScript runtime that some modules need, and no others.
//
// It reads the runtime as its formatter leaves it, with each top-level declaration at the start of a line.
// The result stays readable, as whoever reviews a plugin must be able to follow it. Only the comments are left out.
package link

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/modctl/modctl"
	"github.com/modctl/modctl/internal/text/lazy"
)

const (
	// Name is that of the module from which generated code imports.
	Name = "runtime.js"
	// tablesName is the generated module from which the runtime imports, as tablesPath.
	tablesName, tablesPath = "tables.js", "interp/internal/js/tables.js"
)

var (
	importOf      = lazy.Regexp(`(?m)^import \{([^}]*)\} from '([^']*)'\n`)
	declaration   = lazy.Regexp(`(?m)^(?:export )?((?:async )?(?:function\*?|class|const|let) ([\w$]+))`)
	inlineComment = lazy.Regexp(`/\*\* @.*?\*/ `)
	sharedName    = lazy.Regexp(`\b(?:limits|messages)\.[A-Z]\w*`)
	commentLines  = lazy.Regexp(`(?m)^ *(?:/\*\*\s(?s:.*?)\*/|// .*|/\* eslint.*)\n`)
)

// A file is one of the runtime's.
type file struct {
	path string
	// imports are the paths of the files that it imports, and scope has the names that its code can use.
	imports []string
	scope   map[string]bool
	names   []string
	code    map[string]string
}

func parse(name, source string) *file {
	f := &file{path: name, scope: map[string]bool{}, code: map[string]string{}}
	source = commentLines().ReplaceAllString(inlineComment().ReplaceAllString(source, ""), "")
	for _, match := range importOf().FindAllStringSubmatch(source, -1) {
		f.imports = append(f.imports, path.Join(path.Dir(name), match[2]))
		for _, imported := range words(match[1]) {
			f.scope[imported] = true
		}
	}
	// Each limit and message is a declaration of its own, so that a plugin has only those that it uses.
	source = sharedName().ReplaceAllStringFunc(source, func(text string) string {
		_, shared, _ := strings.Cut(text, ".")
		f.scope[shared] = true
		return shared
	})
	matches := declaration().FindAllStringSubmatchIndex(source, -1)
	for i, at := range matches {
		declared, end := source[at[4]:at[5]], len(source)
		if i+1 < len(matches) {
			end = matches[i+1][0]
		}
		f.names, f.scope[declared], f.code[declared] = append(f.names, declared), true, strings.TrimSpace(source[at[2]:end])
	}
	return f
}

var runtimeFiles = sync.OnceValue(func() map[string]*file {
	files := map[string]*file{}
	_ = fs.WalkDir(modctl.Runtime, ".", func(name string, entry fs.DirEntry, _ error) error { // It is embedded.
		if !entry.IsDir() {
			source, _ := modctl.Runtime.ReadFile(name)
			files[name] = parse(name, strings.ReplaceAll(string(source), "\r\n", "\n"))
		}
		return nil
	})
	return files
})

// Link adds the runtime that the modules import, and takes out of tables.js what that does not need.
func Link(modules map[string]string) error {
	files := maps.Clone(runtimeFiles())
	files[tablesPath] = parse(tablesPath, modules[tablesName])
	l := linker{files: files, homes: map[string]*file{}, needed: map[string]bool{}, written: map[string]bool{}}
	for _, f := range files {
		for _, name := range f.names {
			if other := l.homes[name]; other != nil {
				return fmt.Errorf("modctl has a bug: %s and %s both declare %s", other.path, f.path, name)
			}
			l.homes[name] = f
		}
	}
	exports := importedBy(modules)
	for _, name := range exports {
		if l.homes[name] == nil {
			return fmt.Errorf("modctl has a bug: its JavaScript lacks %s", name)
		}
		l.need(name)
	}
	// The tables keep a module of their own, as Anthropic's directory holds back a file past 256 KiB.
	tables := strings.Join(l.write(files[tablesPath]), ", ")
	modules[tablesName] = fmt.Sprintf("%s%s\nexport { %s }\n", preamble, &l.code, tables)
	l.code.Reset()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		l.write(files[name])
	}
	modules[Name] = fmt.Sprintf("%simport { %s } from './%s'\n%s\nexport { %s }\n", preamble, tables, tablesName, &l.code, strings.Join(exports, ", "))
	return nil
}

const preamble = `// The parts of modctl's runtime that this plugin needs. It reaches Claude Code only through register.js.
// Each part stands under the name of its file in modctl's source, which has the comments. The same modctl always builds the same file.
`

func importedBy(modules map[string]string) (names []string) {
	for _, source := range modules {
		for _, match := range importOf().FindAllStringSubmatch(source, -1) {
			if match[2] == "./"+Name {
				names = append(names, words(match[1])...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

type linker struct {
	files, homes    map[string]*file
	needed, written map[string]bool
	code            strings.Builder
}

// need takes any word that is in a declaration's scope for a use of it. At worst, that is one too many.
func (l *linker) need(name string) {
	if l.needed[name] {
		return
	}
	l.needed[name] = true
	f := l.homes[name]
	for _, used := range words(f.code[name]) {
		if f.scope[used] && l.homes[used] != nil {
			l.need(used)
		}
	}
}

// words lists the names in some code, without those of properties.
func words(code string) (names []string) {
	for chain := range strings.FieldsFuncSeq(code, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' && r != '.'
	}) {
		name, _, _ := strings.Cut(strings.TrimPrefix(chain, "..."), ".")
		names = append(names, name)
	}
	return names
}

// write puts a file after those that it imports, as JavaScript would run them. It gives the names that it has taken from the file.
func (l *linker) write(f *file) (names []string) {
	if l.written[f.path] {
		return nil
	}
	l.written[f.path] = true
	for _, imported := range f.imports {
		l.write(l.files[imported])
	}
	heading := "\n// " + f.path + "\n"
	for _, name := range f.names {
		if l.needed[name] {
			fmt.Fprintf(&l.code, "%s\n%s\n", heading, f.code[name])
			heading, names = "", append(names, name)
		}
	}
	return names
}
