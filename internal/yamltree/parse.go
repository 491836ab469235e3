package yamltree

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/interp/lang"
)

// The limits of a manifest.
const (
	maxBytes     = 1 << 20
	maxDepth     = 64
	maxExpansion = 10
)

// Parse reads text without looking for mistakes in it.
func Parse(text string) (*Node, error) { return parse(text, nil) }

// parse takes the extents of the nodes from measure, if that is given.
func parse(text string, measure func(root *yaml.Node) map[*yaml.Node]Extent) (*Node, error) {
	documents, err := decode(text)
	if err != nil || len(documents) == 0 {
		return new(Node), err
	}
	root := documents[0].Content[0]
	b := builder{lines: splitLines(text), problems: new(lang.Diagnostics), budget: maxExpansion * len(text)}
	if measure != nil {
		b.extents = measure(root)
	}
	if n := b.build(root, 0); !b.overLimit {
		return n, nil
	}
	return nil, errors.New(b.problems.FirstError().Message)
}

// decode returns the documents that are not empty.
func decode(text string) ([]*yaml.Node, error) {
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

func posOf(n *yaml.Node) lang.Pos { return lang.Pos{Line: n.Line, Col: n.Column} }
