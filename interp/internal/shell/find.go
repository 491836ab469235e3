package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

var (
	// findOption matches the options that go before the folders, macOS's too.
	findOption = lazy.Regexp(`^-[HLPEXdsxf]+$`)
	// NarrowingTest matches a test of find, with its value, that leaves some files out whatever their names.
	NarrowingTest = lazy.Regexp(`^-(?:[amcB](?:time|min|newer)|newer\w*|size|perm|(?:no)?(?:user|group)|[ug]id|links|inum|samefile|i?regex|i?lname|i?wholename|xtype|executable|type [^fd])`)
)

// foundBy gives wildcards for the files that find would list.
func foundBy(args []string) (wildcards []string) {
	for len(args) > 0 && findOption().MatchString(args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(append(slices.Clip(args), "-"), func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	roots, tests, below := args[:end], slices.Concat([]string{""}, args[end:], []string{"", "", ""}), "/**/"
	var names []string
	kind, isNarrowed := "", false
	for i, test := range tests[:len(tests)-3] {
		value := tests[i+1]
		isNarrowed = isNarrowed || value != ".*" && NarrowingTest().MatchString(test+" "+value)
		switch {
		case test == "-empty":
			return nil
		case test == "-type":
			kind = value
		case test == "-maxdepth" && value == "1":
			below = "/"
		case !slices.Contains([]string{"-name", "-iname", "-path", "-ipath"}, test):
		case tests[i-1] != "!" && tests[i-1] != "-not" && (tests[i+2] != "-prune" || tests[i+3] != "-o"):
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(value, "./"), "*/"))
		}
	}
	// Only * counts as emptying a folder, and a search for all folders finds the one that it starts from.
	unnamed := "*"
	if isNarrowed || kind == "f" && below == "/" {
		unnamed = "?*"
	} else if kind == "d" && !slices.Contains(tests, "-mindepth") {
		unnamed = ""
	}
	const most = 32
	for _, root := range orElse(roots[:min(len(roots), most)], ".") {
		for _, name := range orElse(names[:min(len(names), most)], unnamed) {
			wildcards = append(wildcards, strings.TrimSuffix(root+below+name, below))
		}
	}
	return wildcards
}
