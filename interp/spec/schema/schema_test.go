package schema_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/schema"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const file = "../../../schema.json"

func TestFileIsCurrent(t *testing.T) {
	want := schema.Generate(actions.All())
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(file, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); !bytes.Equal(got, want) {
		t.Error("schema.json is stale; run UPDATE=1 go test ./interp/spec/schema")
	}
}

// validator returns what a standard validator makes of a manifest.
func validator(t *testing.T) func(manifest []byte) error {
	t.Helper()
	compiled, err := jsonschema.NewCompiler().Compile(file)
	if err != nil {
		t.Fatal(err)
	}
	return func(manifest []byte) error {
		var value any
		if err := yaml.Unmarshal(manifest, &value); err != nil {
			return err
		}
		return compiled.Validate(value)
	}
}

func archived(t *testing.T, glob string) (manifests [][]byte) {
	t.Helper()
	files, _ := filepath.Glob(glob)
	for _, name := range files {
		data, _ := os.ReadFile(name)
		if filepath.Ext(name) == ".yaml" {
			manifests = append(manifests, data)
		}
		files := txtar.Parse(data).Files
		for i, f := range files {
			isOnlyWarned := i+1 < len(files) && files[i+1].Name == "output" && bytes.Count(files[i+1].Data, []byte("mod.yaml:")) == bytes.Count(files[i+1].Data, []byte(": warning: "))
			if f.Name == "mod.yaml" && !isOnlyWarned {
				manifests = append(manifests, f.Data)
			}
		}
	}
	if len(manifests) == 0 {
		t.Fatalf("there is no mod in %s", glob)
	}
	return manifests
}

func valid(t *testing.T) [][]byte {
	return slices.Concat(archived(t, "../../../manifests/*/mod.yaml"), archived(t, "../../../testscripts/sessions/*.txtar"))
}

func TestValidModsPass(t *testing.T) {
	validate := validator(t)
	for _, manifest := range valid(t) {
		if err := validate(manifest); err != nil {
			t.Errorf("%v in\n%s", err, manifest)
		}
	}
}

// structural lists the checks of which the schema catches every case.
var structural = []string{"unknown-key", "unknown-event", "unknown-action", "wrong-type", "missing-key", "two-actions", "no-action", "no-steps", "no-event", "no-hooks"}

func TestStructuralMistakesFail(t *testing.T) {
	validate := validator(t)
	for _, check := range append([]string{"missing-value", "empty-file"}, structural...) {
		for _, manifest := range archived(t, "../../../interp/testdata/checks/"+check+".txtar") {
			if validate(manifest) == nil {
				t.Errorf("%s passes:\n%s", check, manifest)
			}
		}
	}
}

// After any one change to a mod's structure, the schema and validate agree.
func TestSchemaAgreesWithValidate(t *testing.T) {
	validate, manifests := validator(t), valid(t)
	rapid.Check(t, func(t *rapid.T) {
		var root yaml.Node
		if err := yaml.Unmarshal(rapid.SampledFrom(manifests).Draw(t, "mod"), &root); err != nil {
			t.Fatal(err)
		}
		group := rapid.SampledFrom(mapsIn(&root)).Draw(t, "map")
		i := 2 * rapid.IntRange(0, len(group.Content)/2-1).Draw(t, "key")
		switch change := rapid.SampledFrom([]string{"remove", "rename", "word", "5", "[a]", "{a: b}", "[]", "null"}).Draw(t, "change"); change {
		case "remove":
			group.Content = slices.Delete(group.Content, i, i+2)
		case "rename":
			group.Content[i].Value += "x"
		default:
			var value yaml.Node
			_ = yaml.Unmarshal([]byte(change), &value)
			group.Content[i+1] = value.Content[0]
		}
		changed, err := yaml.Marshal(&root)
		if err != nil {
			t.Fatal(err)
		}
		problems := interp.Load(changed, "example", actions.All()).Problems
		isStructural := slices.ContainsFunc(problems, func(d *lang.Diagnostic) bool {
			return slices.Contains(structural, d.Check) || strings.Contains(d.Message, "needs a unit")
		})
		if err := validate(changed); err == nil && isStructural || err != nil && problems.FirstError() == nil {
			t.Fatalf("the schema says %v, and validate %v, of\n%s", err, problems.FirstError(), changed)
		}
	})
}

func mapsIn(n *yaml.Node) (found []*yaml.Node) {
	if n.Kind == yaml.MappingNode && len(n.Content) > 0 {
		found = append(found, n)
	}
	for _, child := range n.Content {
		found = append(found, mapsIn(child)...)
	}
	return found
}
