package interp

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// eachPlan calls use for every valid mod among the shipped ones and those of the session scripts.
func eachPlan(t *testing.T, use func(path, text string, p *plan.Plan)) {
	shipped, _ := filepath.Glob("../manifests/*/mod.yaml")
	sessions, _ := filepath.Glob("../testscripts/sessions/*.txtar")
	for _, path := range slices.Concat(shipped, sessions) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range append(txtar.Parse(data).Files, txtar.File{Name: path, Data: data}) {
			if filepath.Ext(file.Name) != ".yaml" {
				continue
			}
			if result, problems := compile(protocol.Mod{Source: string(file.Data), Name: "example"}, actions.All()); problems.FirstError() == nil {
				use(path, string(file.Data), result.Plan)
			}
		}
	}
}

func TestWhatWasLearntGivesTheSameMod(t *testing.T) {
	eachPlan(t, func(path, text string, full *plan.Plan) {
		quick, problems := compile(protocol.Mod{Source: text, Name: "example", Learnt: full.Learnt}, actions.All())
		if problems.FirstError() != nil {
			t.Fatalf("%s: %v", path, problems)
		}
		if !reflect.DeepEqual(full.Manifest, quick.Plan.Manifest) {
			t.Errorf("%s: %s", path, cmp.Diff(full.Manifest, quick.Plan.Manifest))
		}
	})
}

func TestAPlanHoldsNoFunction(t *testing.T) {
	eachPlan(t, func(path, _ string, p *plan.Plan) {
		if where := findFunction(reflect.ValueOf(p), map[uintptr]bool{}); where != "" {
			t.Errorf("%s: the plan has a function at %s", path, where)
		}
	})
}

func findFunction(v reflect.Value, seen map[uintptr]bool) string {
	var parts []reflect.Value
	switch v.Kind() {
	case reflect.Func:
		return "(func)"
	case reflect.Pointer:
		// A filter is named by its row of the table.
		if !seen[v.Pointer()] && v.Type() != reflect.TypeFor[*spec.Filter]() {
			seen[v.Pointer()], parts = true, append(parts, v.Elem())
		}
	case reflect.Interface:
		parts = append(parts, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			// expr keeps its checker's notes in each node.
			if v.Type().Field(i).Name != "nature" {
				parts = append(parts, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			parts = append(parts, item)
		}
	default:
	}
	for _, part := range parts {
		if where := findFunction(part, seen); where != "" {
			return v.Type().String() + " " + where
		}
	}
	return ""
}
