package lang_test

import (
	"fmt"

	"github.com/modctl/modctl/interp/lang"
)

func ExampleApply() {
	fmt.Println(lang.Apply("do: tost", []lang.Edit{{Pos: lang.Pos{Line: 1, Col: 5}, Old: "tost", New: "toast"}}))
	// Output: do: toast true
}

func ExampleParseJSON() {
	value, _ := lang.ParseJSON([]byte(`{"id": 1234567890123456789}`))
	fmt.Println(lang.JSON(value))
	// Output: {"id":1234567890123456789}
}

func ExampleFindEvent() {
	event := lang.FindEvent("stop")
	fmt.Println(event.Name, event.Is(lang.Refusable))
	// Output: classic.Stop true
}
