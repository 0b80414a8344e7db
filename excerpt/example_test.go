package excerpt_test

import (
	"fmt"

	"github.com/hooktui/hooktui/excerpt"
)

func ExampleClip() {
	fmt.Println(excerpt.Clip("abcdef", 4))
	fmt.Println(excerpt.Clip("déjà", 4))
	// Output:
	// abcd…(+2ch)
	// déjà
}

func ExampleAround() {
	text := "one TODO\nnothing here\ntwo TODO\nthree TODO"
	spans := []excerpt.Span{{Start: 4, End: 8}, {Start: 26, End: 30}, {Start: 37, End: 41}}
	options := excerpt.Defaults()
	options.Budget = 20
	fmt.Println("Found:")
	fmt.Println(excerpt.Around(text, spans, options).Block("notes"))
	// Output:
	// Found:
	//   one TODO
	//   two TODO
	//   … [+1 more notes not excerpted]
}
