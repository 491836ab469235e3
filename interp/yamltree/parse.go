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
