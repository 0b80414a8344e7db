package astdiff_test

import (
	"fmt"
	"log"

	"github.com/hooktui/hooktui/astdiff"
)

func Example() {
	before := "print(total)\n"
	after := "if coupon:\n    print(total)\n    print(coupon.value)\n"
	edit := astdiff.NewEdit(before, after, astdiff.LangOf("src/cart.py"))

	added, err := edit.Introduced("print($$$)")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range added {
		fmt.Println(m.Line, m.Text)
	}
	// Output: 3 print(coupon.value)
}

func ExampleQuery_Hint() {
	fmt.Println(astdiff.Kinds("comment").Hint("rs"))
	// Output: Rust has no kind `comment`; its comments are `block_comment` and `line_comment`
}
