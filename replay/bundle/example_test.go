package bundle_test

import (
	"fmt"

	"github.com/hooktui/hooktui/replay/bundle"
)

func ExampleOpen() {
	b, err := bundle.Open("testdata/v1.json")
	if err != nil {
		panic(err)
	}
	d, err := b.Decide()
	if err != nil {
		panic(err)
	}
	fmt.Println(d.Hook.Name, d.Hook.Source, d.Asked())
	// Output: stray_prints examples/stray_prints.yaml:4 true
}
