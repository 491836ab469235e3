package source

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/interp/lang"
)

// The limits of a manifest.
const (
	MaxBytes     = 1 << 20
	maxDepth     = 64
	maxExpansion = 10
)

var start = lang.Pos{Line: 1, Col: 1}

// Parse reads a manifest's text. It returns nil when nothing can be made of it.
func Parse(text string, problems *lang.Diagnostics) *Node {
	if len(text) > MaxBytes {
		problems.Errorf(start, "too-large", "this file is larger than the limit of 1 MiB for a mod")
		return nil
	}
	documents, err := decodeAll(text)
	switch {
	case err != nil:
		reportSyntax(err, problems)
		return nil
	case len(documents) == 0:
		problems.Errorf(start, "empty-file", "this file holds no mod").
			Hintf("A mod is a list of hooks under the line \"hooks:\".")
		return nil
	case len(documents) > 1:
		problems.Errorf(posOf(documents[1]), "second-document", "a second document starts here, and only the first would count").
			Hintf("Remove the --- line, or put each mod in a file of its own.")
	}
	b := builder{lines: splitLines(text), problems: problems, budget: maxExpansion * len(text)}
	root := b.build(documents[0].Content[0], 0)
	if b.overLimit {
		return nil
	}
	return root
}

// decodeAll returns the documents that are not empty.
func decodeAll(text string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		document := new(yaml.Node)
		switch err := decoder.Decode(document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, err
		case len(document.Content) > 0 && document.Content[0].Tag != "!!null":
			documents = append(documents, document)
		}
	}
}

var syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

func reportSyntax(err error, problems *lang.Diagnostics) {
	pos, message := start, err.Error()
	if match := syntaxError.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[1])
		pos.Line, message = max(line, 1), match[2]
	}
	problems.Errorf(pos, "yaml-syntax", "this is not valid YAML: %s", message)
}

func posOf(n *yaml.Node) lang.Pos { return lang.Pos{Line: n.Line, Col: n.Column} }
