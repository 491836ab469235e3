package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
)

var (
	assignment = lazy.Regexp(`^([A-Za-z_]\w*)=`)
	// SteersPrograms matches the variables with which any command can be made to run anything.
	SteersPrograms = lazy.Regexp(`^(PATH|IFS|ENV|BASH_ENV|SHELL|HOME|PS4|CDPATH|CC|CXX|GOFLAGS|RUSTC(_WRAPPER)?|NODE_(OPTIONS|PATH)|` +
		`PYTHON(PATH|HOME|STARTUP)|PYTEST_(ADDOPTS|PLUGINS)|PERL5(OPT|LIB)|RUBY(OPT|LIB)|LESSOPEN|BROWSER|RIPGREP_CONFIG_PATH|TAR_OPTIONS|MAKEFLAGS|` +
		`(LD|DYLD|XDG|GIT_CONFIG|GIT_TRACE|npm_config|NPM_CONFIG)_?\w*|GIT_(SSH\w*|EXTERNAL_DIFF|EXEC_PATH|DIR|PROXY_COMMAND)|\w*(PAGER|EDITOR|VISUAL|ASKPASS))$`)
)

func (r *reader) assign(a *syntax.Assign) {
	if a.Name == nil || a.Naked {
		return
	}
	r.doesMore = r.doesMore || SteersPrograms().MatchString(a.Name.Value)
	value := r.text(a.Value)
	delete(r.variables, a.Name.Value)
	if !a.Append && a.Array == nil && a.Index == nil && len(value) < 1024 {
		r.variables[a.Name.Value] = value
	}
}

func (r *reader) setEnv(name, value string, isSet bool) {
	v := &variable{name: name, value: value, isSet: isSet, older: r.env}
	if r.env != nil {
		v.count = r.env.count + 1
	}
	if v.count > limits.MaxVariables {
		r.Unread = errTooManyVariables
		return
	}
	r.env = v
}

// export follows export and declare -x.
func (r *reader) export(c *Command) {
	if c.name != "export" && !slices.Contains(c.argv, "-x") {
		return
	}
	for _, arg := range c.argv {
		name, value, hasValue := strings.Cut(arg, "=")
		if !hasValue {
			value, hasValue = r.variables[name]
		}
		if hasValue {
			r.setEnv(name, value, true)
		}
	}
}

// pastAssignments takes the NAME=value words of env and sudo.
func (r *reader) pastAssignments(words []string) []string {
	for ; len(words) > 0; words = words[1:] {
		if match := assignment().FindStringSubmatch(words[0]); match != nil {
			r.doesMore = r.doesMore || SteersPrograms().MatchString(match[1])
			r.setEnv(match[1], words[0][len(match[0]):], true)
		} else if words[0] != "-" {
			break
		}
	}
	return words
}
